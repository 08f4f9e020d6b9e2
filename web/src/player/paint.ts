// Paints the tree that the engine has folded and laid out. Each status has its own shape.

import type { NodeStatus, VisibleNode, VisibleTree } from "../engine/protocol";

export interface Camera {
  x: number;
  y: number;
  k: number;
}

export interface Size {
  width: number;
  height: number;
}

const NAMES = ["card", "ink", "muted", "line", "chosen", "pruned", "answer", "undone"] as const;
export type Colours = Record<(typeof NAMES)[number], string>;

/** From one level to the next, before any notes. */
const LEVEL = 58;
const TOP = 26;

/** A level's name is cut to this many characters. */
const LONGEST_NAME = 12;

/** A tree that would be smaller than this is followed, not fitted. */
const LEGIBLE = 0.68;
const FOLLOWING = 0.88;

export function coloursOf(element: Element): Colours {
  const style = getComputedStyle(element);
  return Object.fromEntries(
    NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]),
  ) as Colours;
}

function levelHeight({ nodes }: VisibleTree): number {
  return LEVEL + 12 * nodes.reduce((most, { notes }) => Math.max(most, notes.length), 0);
}

/** Room on the left for the names of the levels. */
function gutterOf({ levels }: VisibleTree): number {
  const longest = levels.reduce((most, name) => Math.max(most, name.length), 4);
  return 10 + 7 * Math.min(longest, LONGEST_NAME);
}

function centre({ x, level }: VisibleNode, height: number): [number, number] {
  return [x, TOP + level * height];
}

/** Shows the whole tree or, unless that is asked for, the current node if the whole is too small. */
export function frameTree(tree: VisibleTree, size: Size, whole: boolean): Camera {
  const [level, gutter] = [levelHeight(tree), gutterOf(tree)];
  const width = size.width - gutter - 8;
  const height = level * tree.levels.length + 10;
  const fitting = Math.min(
    width / tree.width,
    size.height / height,
    Math.max(1.25, size.height / 380),
  );
  const upright = size.height / height;
  const following = upright >= LEGIBLE ? Math.min(FOLLOWING, upright) : FOLLOWING;
  const k = whole || fitting >= LEGIBLE ? fitting : following;
  const [x, y] = centre(tree.nodes[tree.focus] as VisibleNode, level);
  const offset = (room: number, extent: number, focus: number): number =>
    extent * k <= room
      ? (room - extent * k) / 2
      : Math.min(0, Math.max(room - extent * k, room / 2 - focus * k));
  return { x: gutter + offset(width, tree.width, x), y: offset(size.height, height, y), k };
}

/** The node at a point of the canvas. */
export function nodeAt(
  tree: VisibleTree,
  { x, y, k }: Camera,
  left: number,
  top: number,
): VisibleNode | undefined {
  const level = levelHeight(tree);
  return tree.nodes.find((node) => {
    const [across, down] = centre(node, level);
    const reach = node.folded ? 27 : node.width / 2 + 3;
    return Math.abs((left - x) / k - across) < reach && Math.abs((top - y) / k - down) < 18;
  });
}

export function paint(
  pen: CanvasRenderingContext2D,
  tree: VisibleTree,
  camera: Camera,
  size: Size,
  colours: Colours,
): void {
  const { x, y, k } = camera;
  const level = levelHeight(tree);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, size.width, size.height);
  // Only a resize clears these, and setting a font makes the browser work out the page's styles.
  if (pen.textAlign !== "center") {
    Object.assign(pen, {
      font: "11px system-ui, sans-serif",
      textAlign: "center",
      textBaseline: "middle",
    });
  }
  pen.save();
  pen.transform(k, 0, 0, k, x, y);

  const [edges, path, batch, reach] = [new Path2D(), new Path2D(), new Batch(), 80 * k];
  for (const node of tree.nodes) {
    const [across, down] = centre(node, level);
    if (node.parent !== null) {
      const [fromX, fromY] = centre(tree.nodes[node.parent] as VisibleNode, level);
      const edge = node.onPath ? path : edges;
      edge.moveTo(fromX, fromY + 12 + (level > LEVEL ? level - LEVEL + 4 : 0));
      edge.lineTo(across, down - 27);
    }
    const [left, top] = [x + k * across, y + k * down];
    if (left > -reach && left < size.width + reach && top > -reach && top < size.height + reach) {
      batch.add(node, across, down);
    }
  }
  stroke(pen, edges, colours.line, Math.min(1.2, 1 / k));
  stroke(pen, path, colours.chosen, 2.5);

  const focus = tree.nodes[tree.focus] as VisibleNode;
  const [across, down] = centre(focus, level);
  pen.beginPath();
  pen.roundRect(across - focus.width / 2 - 6, down - 18, focus.width + 12, 36, 18);
  pen.fillStyle = `${colours.chosen}40`;
  pen.fill();
  batch.paint(pen, colours, k >= 0.35);
  pen.restore();

  if (level * k < 14) return;
  const gutter = gutterOf(tree);
  pen.clearRect(0, 0, gutter - 4, size.height);
  pen.fillStyle = colours.muted;
  for (const [depth, name] of tree.levels.entries()) {
    const shown = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
    pen.fillText(shown, gutter / 2 - 2, y + k * (TOP + depth * level - 19), gutter - 4);
  }
}

function stroke(pen: CanvasRenderingContext2D, path: Path2D, colour: string, width: number): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

type Shape = NodeStatus | "folded" | "folded-answer";

interface Style {
  inside?: keyof Colours;
  outline?: keyof Colours;
  thickness?: number;
  ink: keyof Colours;
  radius?: number;
}

const SHAPES: Record<Shape, Style> = {
  live: { inside: "card", outline: "chosen", ink: "ink", radius: 12 },
  finished: { inside: "card", outline: "line", thickness: 1.2, ink: "muted", radius: 12 },
  pruned: { outline: "pruned", ink: "pruned" },
  "dead-end": { inside: "card", outline: "undone", ink: "undone" },
  answer: { inside: "answer", outline: "answer", ink: "card", radius: 5 },
  folded: { inside: "line", ink: "ink" },
  "folded-answer": { inside: "answer", ink: "card" },
};

/** What is to be painted, by its style: a change of style costs more than a shape does. */
class Batch {
  readonly shapes = new Map<Shape, Path2D>();
  readonly texts = new Map<keyof Colours, [text: string, x: number, y: number][]>();

  private path(shape: Shape): Path2D {
    return this.shapes.get(shape) ?? (this.shapes.set(shape, new Path2D()).get(shape) as Path2D);
  }

  private write(colour: keyof Colours, text: string, x: number, y: number): void {
    if (!this.texts.get(colour)?.push([text, x, y])) this.texts.set(colour, [[text, x, y]]);
  }

  add(
    { parent, width, status, id, value, notes, folded }: VisibleNode,
    x: number,
    y: number,
  ): void {
    const shape = folded ? (folded.hasAnswer ? "folded-answer" : "folded") : status;
    const [path, { ink, radius }] = [this.path(shape), SHAPES[shape]];
    if (folded) {
      path.moveTo(x, y - 14);
      path.lineTo(x + 27, y + 13);
      path.lineTo(x - 27, y + 13);
      this.write(ink, folded.nodes, x, y + 7);
      if (folded.hasAnswer) this.write(ink, "✓", x, y - 4);
    } else if (status === "pruned") {
      for (const side of [-4.5, 4.5]) {
        path.moveTo(x - side, y - 10);
        path.lineTo(x + side, y - 1);
      }
      this.write(ink, id, x, y + 9);
    } else {
      path.roundRect(x - width / 2, y - 12, width, 24, radius);
      this.write(ink, id, x, y + 0.5);
    }
    if (parent !== null) this.write("muted", value, x, y - 19);
    for (const [line, note] of notes.entries()) this.write("muted", note, x, y + 21 + 12 * line);
  }

  paint(pen: CanvasRenderingContext2D, colours: Colours, hasText: boolean): void {
    for (const [shape, path] of this.shapes) {
      const { inside, outline, thickness = 2.2 } = SHAPES[shape];
      if (inside) {
        pen.fillStyle = colours[inside];
        pen.fill(path);
      }
      if (outline) stroke(pen, path, colours[outline], thickness);
    }
    for (const [colour, texts] of hasText ? this.texts : []) {
      pen.fillStyle = colours[colour];
      for (const [text, x, y] of texts) pen.fillText(text, x, y);
    }
  }
}
