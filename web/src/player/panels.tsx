// The views of a frame that are text: its sentence, counters, pseudocode and stack.

import type { JSX } from "preact";
import type { Counts, Frame, Opened, StepKind } from "../engine/protocol";
import { grouped } from "../widgets";

const KINDS: Record<StepKind, string> = {
  start: "Start",
  place: "Choose",
  prune: "Prune",
  solution: "Solution",
  "dead-end": "Dead end",
  exhausted: "Done",
  skip: "Jump",
  undo: "Undo",
  expand: "Expand",
  discard: "Kill",
};

/** A screen reader is not made to keep up with playback. */
export function Sentence({ frame, isQuiet }: { frame: Frame; isQuiet: boolean }): JSX.Element {
  return (
    <p class="sentence" aria-live={isQuiet ? "off" : "polite"} aria-atomic="true">
      <span class={`kind ${frame.kind}`} aria-hidden="true">
        {KINDS[frame.kind]}
      </span>
      <span>{frame.sentence}</span>
    </p>
  );
}

export function Counters({ counts }: { counts: Counts }): JSX.Element {
  return (
    <dl class="counters">
      {(["tried", "placed", "removed", "solutions"] as const).map((name) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd data-count={name}>{grouped(counts[name])}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Code({ code, line }: { code: Opened["code"]; line: number }): JSX.Element {
  return (
    <ol class="code" aria-label="Pseudocode">
      {code.map(([text, comment], index) => (
        <li key={text} aria-current={index + 1 === line ? "step" : undefined}>
          <code style={{ paddingLeft: `${text.search(/\S/)}ch` }}>{text.trim()}</code>
          <em>{comment}</em>
        </li>
      ))}
    </ol>
  );
}

interface StackProps {
  frame: Frame;
  depthFirst: boolean;
  onStep: (step: number) => void;
}

export function Stack({
  frame: { waiting, waitingCount },
  depthFirst,
  onStep,
}: StackProps): JSX.Element {
  return (
    <div class="stack">
      <p class="label">{depthFirst ? "Call stack, top first" : "Live nodes, next first"}</p>
      <ol>
        {waiting.map(({ step, name, detail }) => (
          <li key={name}>
            <button type="button" onClick={() => onStep(step)}>
              <code>{name}</code> <span>{detail}</span>
            </button>
          </li>
        ))}
        {waitingCount > waiting.length && (
          <li>and {grouped(waitingCount - waiting.length)} more</li>
        )}
        {waitingCount === 0 && <li>None</li>}
      </ol>
    </div>
  );
}
