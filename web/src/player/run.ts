// A search that an engine has recorded, and its frames.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Engine, type Fault, shared, useAnswer } from "../engine/engine";
import type { Details, Frame, Opened, Search } from "../engine/protocol";

export type Folds = Details<"frame">["folds"];

export interface Run extends Opened {
  engine: Engine;
  search: Search;
}

/** One of the lesson's own searches. */
export function useSmallRun(search: Search): Run | undefined {
  const opened = useAnswer("open", { search });
  const key = JSON.stringify(search);
  return useMemo(
    () => opened && { ...opened, engine: shared, search: JSON.parse(key) },
    [opened, key],
  );
}

interface Attempt {
  /** The last search that could be run. It stays while a new one is made, or is refused. */
  run?: Run;
  fault?: Fault;
  isBusy: boolean;
}

/** A user's search, which may be of any size, and so has a worker to itself. */
export function useOwnRun(search: Search | undefined): Attempt {
  const key = JSON.stringify(search);
  const [{ run, fault, answered }, setState] = useState<{
    run?: Run;
    fault?: Fault;
    answered?: string;
  }>({});
  useLayoutEffect(() => {
    if (key === undefined) return setState({});
    const [engine, search] = [new Engine(), JSON.parse(key)];
    let isKept = false;
    engine.ask("open", { search }).then(
      (opened) => {
        isKept = true;
        setState({ run: { ...opened, engine, search }, answered: key });
      },
      (fault: Fault) => setState(({ run }) => ({ run, fault, answered: key })),
    );
    return (): void => {
      if (!isKept) engine.close();
    };
  }, [key]);
  useEffect(() => (): void => run?.engine.close(), [run]);
  return { run, fault, isBusy: answered !== key };
}

/** The frame of a step. While one is on its way, only the last that is wanted is remembered. */
export function useFrame(
  run: Run | undefined,
  step: number,
  folds?: Folds,
  turn = false,
): Frame | undefined {
  const [frame, setFrame] = useState<Frame>();
  const queue = useRef<{ busyWith?: Run; next?: () => void }>({}).current;
  useLayoutEffect(() => {
    if (!run) return;
    const ask = async (): Promise<void> => {
      Object.assign(queue, { busyWith: run, next: undefined });
      const details = { search: run.search, step, folds: folds ?? [], turn };
      const frame = await run.engine.ask("frame", details);
      if (queue.busyWith !== run) return;
      queue.busyWith = undefined;
      setFrame(frame);
      queue.next?.();
    };
    if (queue.busyWith === run) queue.next = ask;
    else ask();
  }, [run, step, folds, turn, queue]);
  return frame;
}
