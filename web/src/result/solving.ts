// A search that runs to its end in a worker of its own, and what it has found so far.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Engine, type Fault } from "../engine/engine";
import type { Ending, Listed, Progress, Search, Solution } from "../engine/protocol";

export interface Solving {
  progress?: Progress;
  best?: Solution;
  /** It only ever grows, and is the same array until the search is run again. */
  listed: Listed[];
  ending?: Ending;
}

/** A search that is stopped keeps what it had found, and never says that there is no solution. */
function stopped({ progress, best, listed }: Solving, why: string): Ending {
  const doubt =
    listed.length > 0
      ? "There may be more."
      : best
        ? "There may be a better one."
        : "It is not known whether there is a solution.";
  const headline = progress?.headline ?? "Stopped";
  return { verdict: "stopped", headline, sentences: [why, doubt], picture: null, spans: [] };
}

export function useSolving(
  search: Search,
  quickest: boolean,
): Solving & { stop: () => void; again: () => void } {
  const [state, setState] = useState<Solving>({ listed: [] });
  const [attempt, setAttempt] = useState(0);
  const stop = useRef<() => void>(undefined);
  // Another attempt runs the same search again.
  useLayoutEffect(() => {
    let now: Solving = { listed: [] };
    const update = (changes: Partial<Solving>): void => {
      now = { ...now, ...changes };
      if (now.ending) engine.close();
      setState(now);
    };
    const engine = new Engine((progress) => {
      for (const entry of progress.listed) now.listed.push(entry);
      update({ progress, best: progress.best ?? now.best });
    });
    stop.current = (): void => update({ ending: stopped(now, "You stopped the search.") });
    setState(now);
    engine.ask("solve", { search, quickest }).then(
      (ending) => update({ ending }),
      (fault: Fault) => update({ ending: stopped(now, fault.message) }),
    );
    return (): void => engine.close();
  }, [search, quickest, attempt]);
  return { ...state, stop: () => stop.current?.(), again: () => setAttempt(attempt + 1) };
}
