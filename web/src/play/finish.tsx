// A search too long to record runs on to its end, in a worker of its own.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Engine, type Fault } from "../engine/engine";
import type { Progress } from "../engine/protocol";
import { Counters } from "../player/panels";
import type { Run } from "../player/run";
import { Button, Picture } from "../widgets";

export function Finish({ run: { search, summary } }: { run: Run }): JSX.Element {
  const [progress, setProgress] = useState<Progress>();
  const [ending, setEnding] = useState<string>();
  const [engine, setEngine] = useState<Engine>();
  useEffect(() => {
    const engine = new Engine(setProgress);
    const end = (words: string): void => {
      engine.close();
      setEnding(words);
    };
    setEngine(engine);
    setProgress(undefined);
    setEnding(undefined);
    engine.ask("finish", { search }).then(
      ({ stop }) =>
        end(stop ? `It was stopped by ${stop}, and is unfinished.` : "The whole search has ended."),
      (fault: Fault) => end(fault.message),
    );
    return (): void => engine.close();
  }, [search]);
  const stop = (): void => {
    engine?.close();
    setEnding("You stopped it, so it is unfinished.");
  };
  return (
    <div class="finish card">
      {progress?.picture && <Picture drawing={progress.picture} />}
      <div>
        <p class="small">The player holds only the start of this search. {summary}</p>
        <p role="status">
          <strong>{ending ?? "The engine is running on to the end."}</strong>
        </p>
        {progress && <Counters counts={progress.counts} />}
        {!ending && (
          <div class="row">
            <progress
              aria-label="Share of the tree searched"
              value={progress?.fraction ?? undefined}
            />
            <Button onClick={stop}>Stop</Button>
          </div>
        )}
      </div>
    </div>
  );
}
