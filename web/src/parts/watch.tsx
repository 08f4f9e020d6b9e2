// Watch: the lesson as narrated, captioned slides.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "../engine/engine";
import type { Cue, Slide } from "../engine/protocol";
import { usePageKeys } from "../keys";
import { Code, Counters } from "../player/panels";
import { USUAL_ROOM, useFrame, useSmallRun } from "../player/run";
import { Tree } from "../player/tree";
import { useStored } from "../store";
import { Button, IconButton, Picture } from "../widgets";
import { narrate, readingTime, useVoice } from "./narrator";

/** The slowest and the fastest that steps go by, in milliseconds. */
const SLOWEST = 450;
const FASTEST = 40;

const reducesMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** A cue, and the step that its animation has reached. */
interface Moment {
  place: number;
  step: number;
}

/** Goes through the rest of a cue's steps, in about the time that it takes to say. */
function animate(
  { from, to, say }: Cue,
  first: number,
  onStep: (step: number) => void,
): () => void {
  const [began, each] = [
    performance.now(),
    Math.min(SLOWEST, (0.75 * readingTime(say)) / (to - from)),
  ];
  const timer = setInterval(
    () => onStep(Math.min(to, first + Math.floor((performance.now() - began) / each))),
    FASTEST,
  );
  return (): void => clearInterval(timer);
}

function Stage({
  slide: { title, search, beside },
  step,
}: {
  slide: Slide;
  step: number;
}): JSX.Element {
  const run = useSmallRun(search);
  const [room, setRoom] = useState(USUAL_ROOM);
  const frame = useFrame(run, step, room);
  return (
    <div class="slide" data-step={frame?.step}>
      <div class="head">
        <h2>{title}</h2>
        {frame && typeof beside === "string" && <Counters counts={frame.counts} />}
      </div>
      {run && frame && (
        <div class="stage">
          <Picture drawing={frame.picture} />
          {beside === "tree" && <Tree frame={frame} onRoom={setRoom} />}
          {beside === "code" && <Code code={run.code} line={frame.line} />}
          {typeof beside !== "string" && (
            <dl class="points">
              {beside.points.map(([heading, text]) => (
                <div key={heading}>
                  <dt>{heading}</dt>
                  <dd>{text}</dd>
                </div>
              ))}
            </dl>
          )}
        </div>
      )}
    </div>
  );
}

export function Watch({ isShowing }: { isShowing: boolean }): JSX.Element | null {
  const slides = useAnswer("slides", {});
  return slides ? <Slideshow slides={slides} isShowing={isShowing} /> : null;
}

function Slideshow({ slides, isShowing }: { slides: Slide[]; isShowing: boolean }): JSX.Element {
  const cues = slides.flatMap((slide) => slide.cues.map((cue) => ({ slide, cue })));
  const cueAt = (place: number): (typeof cues)[number] => cues[place] as (typeof cues)[number];
  const nameOf = ({ slide, cue }: (typeof cues)[number]): string =>
    `${slide.title}:${slide.cues.indexOf(cue)}`;
  const [stored, store] = useStored("watch:caption", "");
  const [{ place, step }, setMoment] = useState<Moment>(() => {
    const place = Math.max(0, cues.map(nameOf).indexOf(stored));
    return { place, step: cueAt(place).cue.to };
  });
  const [isPaused, setPaused] = useState(false);
  const [wantsToPlay, setPlaying] = useState(false);
  const [isMuted, setMuted] = useState(false);
  const [isPresenting, setPresenting] = useState(false);
  const screen = useRef<HTMLDivElement>(null);
  const voice = useVoice();
  const { slide, cue } = cueAt(place);
  const [isPlaying, isLast] = [wantsToPlay && isShowing, place === cues.length - 1];
  const isAnimating = step < cue.to && !isPaused && isShowing;
  const isMoving = isPlaying || isAnimating;
  const setPlace = (wanted: number): void => {
    const place = Math.max(0, Math.min(cues.length - 1, wanted));
    const { from, to } = cueAt(place).cue;
    setMoment({ place, step: reducesMotion.matches ? to : from });
    setPaused(false);
    store(nameOf(cueAt(place)));
  };

  // It goes on from the step at which it began.
  useLayoutEffect(() => {
    if (isAnimating) return animate(cue, step, (step) => setMoment({ place, step }));
  }, [isAnimating, cue, place]);

  useLayoutEffect(() => {
    if (!isPlaying) return;
    return narrate(cue.say, isMuted ? undefined : voice, () =>
      isLast ? setPlaying(false) : setPlace(place + 1),
    );
  }, [isPlaying, cue, place, isLast, isMuted, voice]);
  useEffect(() => {
    document.onfullscreenchange = (): void => setPresenting(!!document.fullscreenElement);
  }, []);

  const move = (by: number) => (): void => setPlace(place + by);
  const toggle = (): void => {
    if (!isMoving && step === cue.to) setPlace(isLast ? 0 : place);
    setPlaying(!isMoving);
    setPaused(isMoving);
  };
  const show = (wanted: Slide): void => {
    setPlace(cues.findIndex(({ slide }) => slide === wanted));
    screen.current?.scrollIntoView({ block: "nearest" });
  };
  // Where full screen is not allowed, as on a phone, the slide still fills the window.
  const present = (isOn: boolean): void => {
    setPresenting(isOn);
    if (document.fullscreenElement) document.exitFullscreen();
    else if (isOn && document.fullscreenEnabled) screen.current?.requestFullscreen();
    screen.current?.focus();
  };
  usePageKeys(isShowing, {
    " ": toggle,
    ArrowLeft: move(-1),
    PageUp: move(-1),
    ArrowRight: move(1),
    PageDown: move(1),
    Escape: () => present(false),
  });

  return (
    <div class="watch">
      <h1 class="hidden">Watch</h1>
      <div ref={screen} class={`screen card ${isPresenting ? "presenting" : ""}`} tabIndex={-1}>
        <Stage key={slide.title} slide={slide} step={step} />
        <p class="caption" aria-live={isPlaying && voice && !isMuted ? "off" : "polite"}>
          {cue.say}
        </p>
        <div class="row controls">
          <IconButton icon="back" label="Previous caption" onClick={move(-1)} />
          <IconButton
            icon={isMoving ? "pause" : "play"}
            label={isMoving ? "Pause" : "Play"}
            onClick={toggle}
            primary
          />
          <IconButton icon="next" label="Next caption" onClick={move(1)} />
          <progress aria-label="Progress" max={cues.length} value={place + 1} />
          <span class="place">
            Slide {slides.indexOf(slide) + 1} of {slides.length}
          </span>
          {voice && (
            <Button pressed={!isMuted} onClick={() => setMuted(!isMuted)}>
              Voice
            </Button>
          )}
          <Button pressed={isPresenting} onClick={() => present(!isPresenting)}>
            Present
          </Button>
        </div>
      </div>
      {!voice && (
        <p class="small">
          This browser has no English voice of its own, so the slides have captions alone.
        </p>
      )}
      <ol class="chapters" aria-label="Slides">
        {slides.map((other) => (
          <li key={other.title}>
            <Button pressed={other === slide} onClick={() => show(other)}>
              {other.title}
            </Button>
          </li>
        ))}
      </ol>
    </div>
  );
}
