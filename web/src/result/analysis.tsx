// Whether a pattern can be slow, which of its parts are to blame, and how to mend it.

import type { JSX } from "preact";
import type { Search, Analysis as Verdict } from "../engine/protocol";
import { useOwn } from "../player/run";
import { Button, grouped } from "../widgets";

const TONES = {
  linear: "solved",
  polynomial: "impossible",
  exponential: "impossible",
  unknown: "stopped",
};

interface AnalysisProps {
  /** The field that is analysed. */
  subject: string;
  search: Search;
  onChange: (changes: Search) => void;
  /** Plays the search with these changes. */
  onWatch: (changes: Search) => void;
}

/** A part that holds another is only underlined. */
function Marked({ pattern, parts }: Verdict): JSX.Element {
  const characters = [...pattern];
  const cuts = [...new Set([0, ...parts.flat(), characters.length])].sort((a, b) => a - b);
  const piece = (start: number, place: number): JSX.Element | string => {
    const text = characters.slice(start, cuts[place + 1]).join("");
    const over = parts.filter(([from, to]) => from <= start && start < to);
    const holdsAnother = (part: number[]): boolean =>
      parts.some(
        (it) => it !== part && it.every((end) => end >= (part[0] ?? 0) && end <= (part[1] ?? 0)),
      );
    if (over.length === 0) return text;
    return over.every(holdsAnother) ? <u key={start}>{text}</u> : <mark key={start}>{text}</mark>;
  };
  return <code>{cuts.slice(0, -1).map(piece)}</code>;
}

/** A sentence quotes parts of the pattern in backticks. They stay if the pattern has its own. */
function withCode(sentence: string, pattern: string): (JSX.Element | string)[] {
  const pieces = sentence.split("`");
  if (pattern.includes("`") || pieces.length % 2 === 0) return [sentence];
  return pieces.map((text, place) => (place % 2 ? <code key={place}>{text}</code> : text));
}

export function Analysis({
  subject,
  search,
  onChange,
  onWatch,
}: AnalysisProps): JSX.Element | null {
  const { text: _, ...withoutText } = search;
  const { value, isBusy } = useOwn("analyse", withoutText);
  if (!value) return null;
  const { growth, headline, reason, remarks, recipe, sample, steps, repair, repair_note } = value;
  const [length, count] = steps.at(-1) ?? [0, 0];
  return (
    <section class={`result analysis card ${TONES[growth]}`} aria-label="Analysis" inert={isBusy}>
      <p aria-live="polite">
        <strong>{`${headline}${growth === "unknown" ? "" : " with no memo"}.`}</strong>{" "}
        {value.parts.length > 0 && <Marked {...value} />}
      </p>
      <p>{withCode([reason, ...remarks].join(" "), value.pattern)}</p>
      {sample !== null && (
        <div class="row">
          <Button onClick={() => onWatch({ text: sample, "no-memo": "yes" })}>
            Step through a slow text
          </Button>
          <p>
            <code>{recipe}</code> is slow.{" "}
            {`${grouped(length)} characters of it take ${grouped(count)} steps.`}
          </p>
        </div>
      )}
      {repair !== null && (
        <div class="row">
          <Button onClick={() => onChange({ [subject]: repair })}>Use the linear pattern</Button>
          <p>
            <code>{repair}</code> {repair_note}
          </p>
        </div>
      )}
    </section>
  );
}
