// The tree, with pan, zoom, folding, and a click or the arrow keys to go to a node.

import { select } from "d3-selection";
import { type D3ZoomEvent, ZoomTransform, zoom } from "d3-zoom";
import type { JSX } from "preact";
import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Frame, Room, VisibleNode } from "../engine/protocol";
import { type Keys, pressKey } from "../keys";
import { ThemeContext } from "../theme";
import { IconButton } from "../widgets";
import { type Camera, coloursOf, frameTree, isInView, nodeAt, paint, type Size } from "./paint";

interface TreeProps {
  frame: Frame;
  /** Hears of the room that the engine is to fit the tree to. */
  onRoom: (room: Room) => void;
  /** Without these, it is only a picture. */
  controls?: {
    onStep: (step: number) => void;
    onFold: (node: number, folded: boolean) => void;
    /** Whether it is unfolded even where that does not fit. */
    isWhole: boolean;
    setWhole: (isWhole: boolean) => void;
  };
}

const HELP =
  "Search tree. The up and down arrows go to the parent and the first child, and Shift with left or right to the siblings. F folds, plus and minus zoom, and 0 fits.";

/** Where the text round it is larger than this many pixels, as on a slide, the tree grows with it. */
const USUAL_TEXT = 20;

/** The ring round the current node needs this much more room. */
const MARGIN = 8;

/** A wheel alone, or one finger, is left to scroll the page. */
function isForTheTree(event: Event): boolean {
  if (event instanceof WheelEvent) return event.ctrlKey || document.activeElement === event.target;
  return event instanceof MouseEvent
    ? event.button === 0
    : (event as TouchEvent).touches.length > 1;
}

export function Tree({
  frame: { tree, neighbours, step },
  onRoom,
  controls,
}: TreeProps): JSX.Element {
  const { onStep, onFold } = controls ?? {};
  const canvas = useRef<HTMLCanvasElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0, unit: 1 });
  const [view, setView] = useState<Camera | "follow" | "whole">("follow");
  const camera = typeof view === "string" ? frameTree(tree, size, view === "whole") : view;
  // A pan may hide the current node, but a step must not.
  useLayoutEffect(() => {
    if (!isInView(tree, camera, size)) setView("follow");
  }, [step]);
  const theme = useContext(ThemeContext);
  const colours = useMemo(() => theme && coloursOf(document.documentElement), [theme]);
  const gestures = useMemo(() => zoom<HTMLCanvasElement, unknown>().scaleExtent([0.02, 5]), []);

  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => {
      const [width, height] = [element.clientWidth, element.clientHeight];
      [element.width, element.height] = [width * devicePixelRatio, height * devicePixelRatio];
      const unit = Math.max(1, Number.parseFloat(getComputedStyle(element).fontSize) / USUAL_TEXT);
      setSize({ width, height, unit });
      if (width > 0) onRoom({ width: (width - MARGIN) / unit, height: (height - MARGIN) / unit });
    });
    observer.observe(element);
    gestures.filter(isForTheTree).clickDistance(4);
    gestures.on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      if (sourceEvent) setView(transform);
    });
    select(element).call(gestures).on("dblclick.zoom", null);
    return (): void => observer.disconnect();
  }, [gestures, onRoom]);

  const { x, y, k } = camera;
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen || size.width === 0) return;
    // A gesture must start from where the camera has gone by itself.
    select(pen.canvas).property("__zoom", new ZoomTransform(k, x, y));
    paint(pen, tree, { x, y, k }, size, colours);
  }, [tree, x, y, k, size, colours]);

  const zoomBy = (factor: number) => (): void => {
    const [left, top, by] = [
      size.width / 2,
      size.height / 2,
      Math.min(5, Math.max(0.02, k * factor)) / k,
    ];
    setView({ x: left + (x - left) * by, y: top + (y - top) * by, k: k * by });
  };
  const fold = ({ node, folded }: VisibleNode): void => onFold?.(node, !folded);
  const foldCurrent = (): void => {
    const node = tree.nodes[tree.focus] as VisibleNode;
    const { parent, folded } = node;
    // A node that will never have a child has nothing to fold.
    const isLeaf = !folded && neighbours[1] === null;
    fold(isLeaf && parent !== null ? (tree.nodes[parent] as VisibleNode) : node);
  };
  const go = (place: number) => (): void => {
    const step = neighbours[place];
    if (typeof step === "number") onStep?.(step);
  };
  const keys: Keys = {
    ArrowUp: go(0),
    ArrowDown: go(1),
    "Shift ArrowLeft": go(2),
    "Shift ArrowRight": go(3),
    f: foldCurrent,
    "+": zoomBy(1.3),
    "=": zoomBy(1.3),
    "-": zoomBy(1 / 1.3),
    "0": () => setView("whole"),
  };
  const under = (event: MouseEvent): VisibleNode | undefined =>
    nodeAt(tree, camera, event.offsetX, event.offsetY);
  const click = (event: MouseEvent): void => {
    const node = under(event);
    if (!node) return;
    if (node.folded || event.shiftKey) fold(node);
    else onStep?.(node.step);
  };

  return (
    <div class="tree">
      <div class="pane">
        <canvas
          ref={canvas}
          role={onStep ? "application" : "img"}
          aria-label={onStep ? HELP : "Search tree"}
          tabIndex={onStep ? 0 : undefined}
          onKeyDown={(event) => pressKey(keys, event)}
          onClick={click}
          onMouseMove={(event) => event.currentTarget.classList.toggle("on-node", !!under(event))}
        />
      </div>
      {controls && (
        <div class="tools">
          <IconButton icon="in" label="Zoom in" onClick={zoomBy(1.3)} />
          <IconButton icon="out" label="Zoom out" onClick={zoomBy(1 / 1.3)} />
          <IconButton icon="fit" label="Fit the whole tree" onClick={() => setView("whole")} />
          <IconButton icon="follow" label="Follow the search" onClick={() => setView("follow")} />
          <IconButton
            icon="fold"
            label="Fold or unfold here (or Shift-click a node)"
            onClick={foldCurrent}
          />
          <IconButton
            icon="unfold"
            label="Unfold all that can be"
            pressed={controls.isWhole}
            onClick={() => controls.setWhole(!controls.isWhole)}
          />
        </div>
      )}
    </div>
  );
}
