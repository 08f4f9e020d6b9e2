// The views of a frame that are text: its sentence, counters, pseudocode and stack.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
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

const OF_CALLS = {
  ...KINDS,
  place: "Call",
  "dead-end": "Return",
  exhausted: "Return",
  undo: "Back",
};

/** A screen reader is not made to keep up with playback. */
export function Sentence({
  frame,
  isProgram,
  isQuiet,
}: {
  frame: Frame;
  isProgram: boolean;
  isQuiet: boolean;
}): JSX.Element {
  return (
    <p class="sentence" aria-live={isQuiet ? "off" : "polite"} aria-atomic="true">
      <span class={`kind ${frame.kind}`} aria-hidden="true">
        {(isProgram ? OF_CALLS : KINDS)[frame.kind]}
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

export function Code({
  code,
  line,
  isSource,
}: {
  code: Opened["code"];
  line: number;
  isSource?: boolean;
}): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  // scrollIntoView would move the page as well, and a notebook round it.
  useLayoutEffect(() => {
    const [box, own] = [list.current, list.current?.children[line - 1] as HTMLElement | undefined];
    if (!isSource || !box || !own) return;
    const top = own.offsetTop - box.scrollTop;
    if (top < 0 || top + own.offsetHeight > box.clientHeight)
      box.scrollTop = own.offsetTop - box.clientHeight / 2;
  }, [line, isSource]);
  return (
    <ol
      ref={list}
      class="code"
      aria-label={isSource ? "Your code" : "Pseudocode"}
      tabIndex={isSource ? 0 : undefined}
    >
      {code.map(([text, comment], index) => (
        <li
          key={index}
          class={isSource && comment ? "blamed" : undefined}
          aria-current={index + 1 === line ? "step" : undefined}
        >
          <code style={{ paddingLeft: `${Math.max(0, text.search(/\S/))}ch` }}>{text.trim()}</code>
          <em>{comment}</em>
        </li>
      ))}
    </ol>
  );
}

export function Variables({ frame }: { frame: Frame }): JSX.Element | null {
  if (frame.variables.length === 0) return null;
  return (
    <div class="variables">
      <p class="label">Variables, with those that this step has changed marked</p>
      <ul>
        {frame.variables.map(({ name, text, hasChanged }) => (
          <li key={name}>
            <code>
              {name} = {hasChanged ? <mark>{text}</mark> : text}
            </code>
          </li>
        ))}
      </ul>
    </div>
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
          <li key={step}>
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
