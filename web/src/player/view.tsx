// One run at one step, in whichever panels are wanted. They all show the same frame.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Room, Verdict } from "../engine/protocol";
import { Button, Mark, Picture } from "../widgets";
import { Legend } from "./legend";
import { Code, Counters, Sentence, Stack, Variables } from "./panels";
import { type Folds, type Run, USUAL_ROOM, useFrame } from "./run";
import type { Playhead } from "./transport";
import { Tree } from "./tree";

export type Panel = "picture" | "tree" | "code" | "stack";

interface ViewProps {
  run: Run;
  head: Playhead;
  panels: Panel[];
  heading: ComponentChildren;
  /** The nodes that the user has folded or unfolded. */
  folds?: Folds;
  onFolds: (folds: Folds) => void;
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
  folds,
  onFolds,
  isYourMove = false,
  children,
}: ViewProps): JSX.Element {
  const [room, setRoom] = useState<Room>(USUAL_ROOM);
  const [unfolded, setUnfolded] = useState<string>();
  const [marked, setMarked] = useState<{ step: number; verdict: Verdict }>();
  const [score, setScore] = useState({ right: 0, wrong: 0 });
  const name = useMemo(() => JSON.stringify(run.search), [run]);
  const isWhole = unfolded === name;
  const frame = useFrame(
    run,
    Math.min(head.step, run.last),
    isWhole ? null : room,
    folds,
    isYourMove,
  );
  useLayoutEffect(() => {
    if (run && isYourMove) setScore({ right: 0, wrong: 0 });
    setMarked(undefined);
  }, [run, isYourMove]);
  const view = useRef<HTMLDivElement>(null);
  const hasTurn = !!frame?.turn;
  // The dock grows with the moves and with a verdict, and must not then cover the picture.
  useLayoutEffect(() => {
    const [picture, dock] = [".picture", ".dock"].map((part) => view.current?.querySelector(part));
    if (!hasTurn || !picture || !dock) return;
    picture.scrollIntoView({ block: "nearest" });
    const { top, bottom } = picture.getBoundingClientRect();
    const covered = Math.ceil(bottom - dock.getBoundingClientRect().top) + 1;
    if (covered > 0) scrollBy(0, Math.min(covered, top));
  }, [hasTurn, marked]);
  if (!frame) return <div class="view waiting" />;

  const fold = (node: number, folded: boolean): void =>
    onFolds([...(folds ?? []).filter(([other]) => other !== node), [node, folded]]);
  const setWhole = (isWhole: boolean): void => {
    setUnfolded(isWhole ? name : undefined);
    onFolds([]);
  };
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
  const moves = [...(frame.turn?.moves.entries() ?? [])];
  // The one move that cannot be made in the picture comes first, where a phone has it in view.
  if (moves.at(-1)?.[1].label === "Backtrack") moves.unshift(...moves.splice(-1));
  const has = (panel: Panel): boolean => panels.includes(panel);
  const code = has("code") && <Code code={run.code} line={frame.line} isSource={run.isProgram} />;
  const hasSource = run.isProgram && run.code.length > 0;
  const picture = has("picture") && run.hasPictures && (
    <Picture drawing={frame.picture} onMove={makeMove} />
  );

  return (
    <div ref={view} class="view" data-step={frame.step}>
      <div class="head">
        {heading}
        <Counters counts={frame.counts} />
      </div>
      <div
        class={`stage ${hasSource ? "source" : panels.length === 1 || !run.hasPictures ? "single" : ""}`}
        style={{
          "--needs": `${has("tree") ? run.treeHeight + 10 : 0}px`,
          "--shape": frame.picture.width / frame.picture.height,
        }}
      >
        {hasSource ? code : picture}
        {has("tree") ? (
          <Tree
            key={name}
            frame={frame}
            onRoom={setRoom}
            controls={{ onStep: head.goTo, onFold: fold, isWhole, setWhole }}
          />
        ) : (
          code
        )}
        {hasSource && picture}
      </div>
      {has("tree") && <Legend piece={has("picture") ? run.piece : null} hasCosts={run.hasCosts} />}
      <div class="dock">
        <Sentence frame={frame} isProgram={run.isProgram} isQuiet={head.isPlaying} />
        {isYourMove && (
          <div class="turn">
            <p>
              <strong>{frame.turn?.prompt ?? `No move is left. ${run.summary}`}</strong>{" "}
              <span class="score">
                {score.right} right, {score.wrong} wrong
              </span>
            </p>
            <Mark verdict={marked?.step === head.step ? marked.verdict : undefined} />
            <div class="row">
              {moves.map(([number, { label }], place) => (
                // Keyed by place, so that the focus stays on a button from one turn to the next.
                <Button key={place} onClick={() => makeMove(number)}>
                  {label}
                </Button>
              ))}
            </div>
          </div>
        )}
        {children}
      </div>
      {has("stack") && (
        <div class="machine">
          {run.isProgram ? <Variables frame={frame} /> : has("tree") && code}
          <Stack frame={frame} depthFirst={run.depthFirst} onStep={head.goTo} />
        </div>
      )}
    </div>
  );
}
