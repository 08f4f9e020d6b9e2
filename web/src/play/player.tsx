// The player for one run or two, with all its controls.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Run } from "../player/run";
import { keysOf, type Playhead, Transport } from "../player/transport";
import { View } from "../player/view";
import { Button, grouped, usePageKeys } from "../widgets";
import { Finish } from "./finish";

const SPEEDS = [0.5, 1, 2, 5, 20, 100, 1000, 10_000];

interface PlayerProps {
  runs: Run[];
  head: Playhead;
  isShowing: boolean;
  /** The heading of a run that stands beside another. */
  nameOf: (run: Run) => string;
}

export function Player({ runs, head, isShowing, nameOf }: PlayerProps): JSX.Element {
  const [wantsToMove, setWantsToMove] = useState(false);
  const isPair = runs.length > 1;
  const seek = (marks: "solutions" | "backtracks") => (): void =>
    head.goTo(
      Math.min(...runs.map((run) => run[marks].find((step) => step > head.step) ?? head.last)),
    );
  usePageKeys(isShowing, { ...keysOf(head), s: seek("solutions"), b: seek("backtracks") });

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
        {!isPair && (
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
            {run.cut && !run.search.limit && <Finish run={run} />}
            <div class="card">
              <View
                run={run}
                head={head}
                panels={["picture", "tree", "code", "stack"]}
                heading={<h2>{isPair ? nameOf(run) : run.title}</h2>}
                isYourMove={wantsToMove && !isPair}
              >
                {!isPair && controls}
              </View>
            </div>
            <p class="small">
              <strong>{run.summary}</strong> {run.conventions.join(" ")}
            </p>
          </div>
        ))}
      </div>
    </>
  );
}
