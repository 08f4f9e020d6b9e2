// The player for one run or two, with all its controls.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Span } from "../engine/protocol";
import { usePageKeys } from "../keys";
import type { Shared } from "../link";
import type { Folds, Run } from "../player/run";
import { keysOf, type Playhead, Transport } from "../player/transport";
import { View } from "../player/view";
import { Result } from "../result/result";
import { Button, grouped } from "../widgets";
import { Exports } from "./exports";
import { Share } from "./share";

const SPEEDS = [0.5, 1, 2, 5, 20, 100, 1000, 10_000];

interface PlayerProps {
  runs: Run[];
  head: Playhead;
  isShowing: boolean;
  /** The heading of a run that stands beside another. */
  nameOf: (run: Run) => string;
  /** The search and the step, where they may be shared. */
  shared?: Shared;
  /** Whether it is a run that cannot be searched again, so that there is no result and no move. */
  isRecorded?: boolean;
  onBlame?: (spans: Span[] | undefined) => void;
  onSolve?: () => void;
}

export function Player({
  runs,
  head,
  isShowing,
  nameOf,
  shared,
  isRecorded,
  onBlame,
  onSolve,
}: PlayerProps): JSX.Element {
  const [folds, setFolds] = useState<[Run, Folds][]>([]);
  const foldsOf = (run: Run): Folds | undefined => folds.find(([own]) => own === run)?.[1];
  const fold =
    (run: Run) =>
    (list: Folds): void =>
      setFolds([...folds.filter(([own]) => own !== run && runs.includes(own)), [run, list]]);
  const [wantsToMove, setWantsToMove] = useState(false);
  const isPair = runs.length > 1;
  const seek = (marks: "solutions" | "backtracks") => (): void =>
    head.goTo(
      Math.min(...runs.map((run) => run[marks].find((step) => step > head.step) ?? head.last)),
    );
  usePageKeys(isShowing, { ...keysOf(head), s: seek("solutions"), b: seek("backtracks") });

  const exports = <Exports runs={runs} step={head.step} nameOf={nameOf} foldsOf={foldsOf} />;
  const controls = (
    <Transport head={head}>
      <div class="row">
        <select
          aria-label="Speed, in steps a second"
          value={head.speed}
          onChange={(event) => head.setSpeed(Number(event.currentTarget.value))}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {grouped(speed)} / s
            </option>
          ))}
        </select>
        <Button onClick={seek("backtracks")}>
          {runs.some((run) => run.depthFirst) ? "Next backtrack" : "Next E-node"}
        </Button>
        <Button onClick={seek("solutions")}>Next solution</Button>
        {!isPair && !isRecorded && (
          <Button pressed={wantsToMove} onClick={() => setWantsToMove(!wantsToMove)}>
            Your move
          </Button>
        )}
      </div>
    </Transport>
  );
  return (
    <>
      {isPair && <div class="card bar">{controls}</div>}
      <div class={isPair ? "runs pair" : "runs"}>
        {runs.map((run, place) => (
          <div key={place} class="run">
            <div class="outcome">
              {wantsToMove && !isPair ? (
                <p class="result card small">The result is hidden while you make the moves.</p>
              ) : (
                !isRecorded && (
                  <Result
                    search={run.search}
                    onBlame={place === 0 ? onBlame : undefined}
                    onSolve={onSolve}
                  />
                )
              )}
            </div>
            <div class="card">
              <View
                run={run}
                head={head}
                panels={["picture", "tree", "code", "stack"]}
                heading={<h2>{isPair ? nameOf(run) : run.title}</h2>}
                folds={foldsOf(run)}
                onFolds={fold(run)}
                isYourMove={wantsToMove && !isPair}
              >
                {!isPair && controls}
              </View>
            </div>
            <p class="small">
              {run.cut && !isRecorded && "The player holds only the start of this search. "}
              {!wantsToMove && <strong>{run.summary}</strong>} {run.conventions.join(" ")}
            </p>
          </div>
        ))}
      </div>
      {shared && (
        <Share title={runs[0]?.title ?? ""} shared={shared} view="play">
          {exports}
        </Share>
      )}
      {isRecorded && (
        <details class="share card">
          <summary>Export</summary>
          {exports}
        </details>
      )}
      <p class="small keys">
        <kbd>Space</kbd> plays, <kbd>←</kbd> <kbd>→</kbd> step, <kbd>B</kbd> goes to the next
        backtrack and <kbd>S</kbd> to the next solution. <kbd>Esc</kbd> leaves a text box. In the
        tree, click a node to go there, click a triangle to unfold it, drag to pan, and pinch or
        Ctrl-scroll to zoom.
      </p>
    </>
  );
}
