// A search that an engine has recorded, and its frames.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Engine, type Fault, shared, useAnswer } from "../engine/engine";
import type { Answer, Details, Frame, Opened, Room, Search } from "../engine/protocol";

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

interface Attempt<Value> {
  /** The answer for the last search, with the engine that holds it. It stays while a new one is made. */
  value?: Value & { engine: Engine; search: Search };
  fault?: Fault;
  isBusy: boolean;
}

/** Reads, analyses or records a user's search, which may be of any size, and so has a worker to itself. */
export function useOwn<Name extends "read" | "open" | "analyse">(
  name: Name,
  search: Search | undefined,
): Attempt<Answer<Name>> {
  const key = JSON.stringify(search);
  type State = Omit<Attempt<Answer<Name>>, "isBusy"> & { answered?: string };
  const [{ value, fault, answered }, setState] = useState<State>({});
  useLayoutEffect(() => {
    if (key === undefined) return setState({});
    const [engine, search] = [new Engine(), JSON.parse(key)];
    let isKept = false;
    engine.ask(name, { search } as Details<Name>).then(
      (answer) => {
        isKept = true;
        setState({ value: Object.assign({ engine, search }, answer), answered: key });
      },
      (fault: Fault) => setState({ fault, answered: key }),
    );
    return (): void => {
      if (!isKept) engine.close();
    };
  }, [name, key]);
  useEffect(() => (): void => value?.engine.close(), [value]);
  return { value, fault, isBusy: answered !== key };
}

/** A first guess at the size of a tree's pane, until that is measured. */
export const USUAL_ROOM: Room = { width: 600, height: 320 };

/** The frame of a step. While one is on its way, only the last that is wanted is remembered. */
export function useFrame(
  run: Run | undefined,
  step: number,
  room: Room | null,
  folds?: Folds,
  turn = false,
): Frame | undefined {
  const [frame, setFrame] = useState<Frame>();
  const queue = useRef<{ busyWith?: Run; next?: () => void }>({}).current;
  useLayoutEffect(() => {
    if (!run) return;
    const ask = async (): Promise<void> => {
      Object.assign(queue, { busyWith: run, next: undefined });
      const details = { search: run.search, step, folds: folds ?? [], turn, room };
      const frame = await run.engine.ask("frame", details);
      if (queue.busyWith !== run) return;
      queue.busyWith = undefined;
      setFrame(frame);
      queue.next?.();
    };
    if (queue.busyWith === run) queue.next = ask;
    else ask();
  }, [run, step, room, folds, turn, queue]);
  return frame;
}
