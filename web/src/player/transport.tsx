// Where in a search the player is, and the controls that move it.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Keys } from "../keys";
import { grouped, IconButton } from "../widgets";

export interface Playhead {
  step: number;
  /** The step that was asked for. It may be past the last, while a search is still being recorded. */
  wanted: number;
  last: number;
  isPlaying: boolean;
  /** In steps a second. */
  speed: number;
  setSpeed: (speed: number) => void;
  /** Pauses, too. */
  goTo: (step: number) => void;
  move: (steps: number) => void;
  toggle: () => void;
}

export function usePlayhead(last: number, first = 0, isShowing = true): Playhead {
  const [wanted, setStep] = useState(first);
  const [wantsToPlay, setPlaying] = useState(false);
  const [speed, setSpeed] = useState(2);
  const step = Math.min(wanted, last);
  const isPlaying = wantsToPlay && step < last && isShowing;
  useEffect(() => {
    if (!isPlaying) return;
    const stride = Math.ceil(speed / 50);
    const timer = setInterval(() => setStep((step) => step + stride), (1000 * stride) / speed);
    return (): void => clearInterval(timer);
  }, [isPlaying, speed]);
  useEffect(() => {
    if (wantsToPlay && !isPlaying) setPlaying(false);
  }, [wantsToPlay, isPlaying]);
  const goTo = (step: number): void => {
    setPlaying(false);
    setStep(step);
  };
  const move = (steps: number): void => {
    setPlaying(false);
    setStep((step) => Math.max(0, Math.min(step, last) + steps));
  };
  const toggle = (): void => {
    setStep(step === last ? 0 : step);
    setPlaying(!isPlaying);
  };
  return { step, wanted, last, isPlaying, speed, setSpeed, goTo, move, toggle };
}

export function keysOf({ goTo, move, toggle, last }: Playhead): Keys {
  return {
    " ": toggle,
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
    Home: () => goTo(0),
    End: () => goTo(last),
  };
}

export function Transport({
  head,
  children,
}: {
  head: Playhead;
  children?: ComponentChildren;
}): JSX.Element {
  const { step, last, isPlaying, goTo, move, toggle } = head;
  const place = `${grouped(step + 1)} of ${grouped(last + 1)}`;
  return (
    <div class="transport">
      <div class="buttons">
        <IconButton icon="first" label="First step" onClick={() => goTo(0)} />
        <IconButton icon="back" label="Step back" onClick={() => move(-1)} />
        <IconButton
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play"}
          onClick={toggle}
          primary
        />
        <IconButton icon="next" label="Step forward" onClick={() => move(1)} />
        <IconButton icon="last" label="Last step" onClick={() => goTo(last)} />
      </div>
      <div class="scrubber">
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={place}
          min={0}
          max={last}
          value={step}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
        />
        <span class="place">{place}</span>
      </div>
      {children}
    </div>
  );
}
