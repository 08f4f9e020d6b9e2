// One run at one step, in whichever panels are wanted. They all show the same frame.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Verdict } from "../engine/protocol";
import { Button, Mark, Picture } from "../widgets";
import { Code, Counters, Sentence, Stack } from "./panels";
import { type Folds, type Run, useFrame } from "./run";
import type { Playhead } from "./transport";
import { Legend, Tree } from "./tree";

export type Panel = "picture" | "tree" | "code" | "stack";

interface ViewProps {
  run: Run;
  head: Playhead;
  panels: Panel[];
  heading: ComponentChildren;
  /** Whether the learner makes each move. */
  isYourMove?: boolean;
  /** The controls, to stand under the sentence. */
  children?: ComponentChildren;
}

export function View({
  run,
  head,
  panels,
  heading,
  isYourMove = false,
  children,
}: ViewProps): JSX.Element {
  const [folds, setFolds] = useState<{ run: Run; list: Folds }>();
  const [marked, setMarked] = useState<{ step: number; verdict: Verdict }>();
  const [score, setScore] = useState({ right: 0, wrong: 0 });
  const own = folds?.run === run ? folds.list : undefined;
  const frame = useFrame(run, Math.min(head.step, run.last), own, isYourMove);
  useLayoutEffect(() => {
    if (run && isYourMove) setScore({ right: 0, wrong: 0 });
    setMarked(undefined);
  }, [run, isYourMove]);
  if (!frame) return <div class="view waiting" />;

  const fold = (node: number, folded: boolean): void =>
    setFolds({ run, list: [...(own ?? []).filter(([other]) => other !== node), [node, folded]] });
  const makeMove = (number: number): void => {
    const verdict = frame.turn?.moves[number];
    if (!frame.turn || !verdict) return;
    const [step, name] = verdict.right
      ? [frame.turn.landing, "right" as const]
      : [frame.step, "wrong" as const];
    setMarked({ step, verdict });
    setScore({ ...score, [name]: score[name] + 1 });
    head.goTo(step);
  };
  const has = (panel: Panel): boolean => panels.includes(panel);
  const code = has("code") && <Code code={run.code} line={frame.line} />;

  return (
    <div class="view" data-step={frame.step}>
      <div class="head">
        {heading}
        <Counters counts={frame.counts} />
      </div>
      <div class={`stage ${panels.length === 1 ? "single" : ""}`}>
        {has("picture") && <Picture drawing={frame.picture} onMove={makeMove} />}
        {has("tree") ? <Tree frame={frame} onStep={head.goTo} onFold={fold} /> : code}
      </div>
      {has("tree") && <Legend piece={has("picture") ? run.piece : null} />}
      <Sentence frame={frame} isQuiet={head.isPlaying} />
      {isYourMove && (
        <div class="turn">
          <p>
            <strong>{frame.turn?.prompt ?? `No move is left. ${run.summary}`}</strong>{" "}
            <span class="score">
              {score.right} right, {score.wrong} wrong
            </span>
          </p>
          <div class="row">
            {frame.turn?.moves.map(({ label }, number) => (
              // Keyed by place, so that the focus stays on a button from one turn to the next.
              <Button key={number} onClick={() => makeMove(number)}>
                {label}
              </Button>
            ))}
          </div>
          <Mark verdict={marked?.step === head.step ? marked.verdict : undefined} />
        </div>
      )}
      {children}
      {has("stack") && (
        <div class="machine">
          {has("tree") && code}
          <Stack frame={frame} depthFirst={run.depthFirst} onStep={head.goTo} />
        </div>
      )}
    </div>
  );
}
