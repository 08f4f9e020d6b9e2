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
  /** What the tree's own sizes are multiplied by, to suit the text round it. */
  unit: number;
}

const NAMES = [
  "card",
  "ink",
  "muted",
  "line",
  "rule",
  "chosen",
  "pruned",
  "answer",
  "undone",
] as const;
export type Colours = Record<(typeof NAMES)[number], string>;

/** The centre of the root, and the height of a line of notes. */
const TOP = 20;
const LINE = 13;

/** The size of every label. */
const FONT = 12;

export function coloursOf(element: Element): Colours {
  const style = getComputedStyle(element);
  return Object.fromEntries(
    NAMES.map((name) => [name, style.getPropertyValue(`--${name}`)]),
  ) as Colours;
}

function centre({ x, level }: VisibleNode, height: number): [number, number] {
  return [x, TOP + level * height];
}

/** Shows the tree at its legible scale, round the current node. If `whole`, it shrinks until it fits. */
export function frameTree(tree: VisibleTree, size: Size, whole: boolean): Camera {
  const height = tree.levelHeight * (tree.levels.length - 1) + TOP + 18 + tree.notesHeight;
  const fitting = Math.min(size.width / (tree.width + tree.gutter), size.height / height);
  const k = Math.min(size.unit * tree.scale, whole ? fitting : Number.POSITIVE_INFINITY);
  const [x, y] = centre(tree.nodes[tree.focus] as VisibleNode, tree.levelHeight);
  const offset = (room: number, extent: number, focus: number): number =>
    extent * k <= room
      ? (room - extent * k) / 2
      : Math.min(0, Math.max(room - extent * k, room / 2 - focus * k));
  const gutter = tree.gutter * k;
  return {
    x: gutter + offset(size.width - gutter, tree.width, x),
    y: offset(size.height, height, y),
    k,
  };
}

export function isInView(tree: VisibleTree, { x, y, k }: Camera, { width, height }: Size): boolean {
  const [across, down] = centre(tree.nodes[tree.focus] as VisibleNode, tree.levelHeight);
  const [left, top] = [x + k * across, y + k * down];
  return left > 0 && left < width && top > 0 && top < height;
}

/** The node at a point of the canvas. */
export function nodeAt(
  tree: VisibleTree,
  { x, y, k }: Camera,
  left: number,
  top: number,
): VisibleNode | undefined {
  return tree.nodes.find((node) => {
    const [across, down] = centre(node, tree.levelHeight);
    const reach = node.folded ? 21 : node.width / 2 + 3;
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
  const level = tree.levelHeight;
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, size.width, size.height);
  // Only a resize clears these, and setting a font makes the browser work out the page's styles.
  if (pen.textAlign !== "center") {
    Object.assign(pen, {
      font: `${FONT}px system-ui, "Liberation Sans", sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
    });
  }
  pen.save();
  pen.transform(k, 0, 0, k, x, y);

  const [edges, path, batch, reach] = [
    new Path2D(),
    new Path2D(),
    new Batch(),
    (80 + tree.notesHeight) * k,
  ];
  const [gap, tallest] = [new Path2D(), new Map<number, number>()];
  const below = (depth: number): number => tallest.get(depth) ?? 0;
  for (const node of tree.nodes)
    tallest.set(node.level, Math.max(below(node.level), notesHeight(node)));
  for (const node of tree.nodes) {
    const [across, down] = centre(node, level);
    if (node.parent !== null) {
      const parent = tree.nodes[node.parent] as VisibleNode;
      const [fromX, fromY] = centre(parent, level);
      const isCut = node.level === 1 && tree.skipped > 0;
      const edge = isCut ? gap : node.onPath ? path : edges;
      // Edges fan out below the notes of the whole level, and a stem leads down to there.
      edge.moveTo(fromX, fromY + 12 + notesHeight(parent));
      edge.lineTo(fromX, fromY + 12 + below(parent.level));
      edge.lineTo(across, down - 26);
      if (isCut)
        batch.write(
          "muted",
          `${tree.skipped} ${tree.skipped > 1 ? "levels" : "level"} left out`,
          across + 72,
          down - 24,
        );
    }
    const [left, top] = [x + k * across, y + k * down];
    if (left > -reach && left < size.width + reach && top > -reach && top < size.height + reach) {
      batch.add(node, across, down);
    }
  }
  stroke(pen, edges, colours.line, 1.1);
  stroke(pen, path, colours.chosen, 2.5);
  pen.setLineDash([2, 3]);
  stroke(pen, gap, colours.chosen, 2.5);
  pen.setLineDash([]);

  const focus = tree.nodes[tree.focus] as VisibleNode;
  const [across, down] = centre(focus, level);
  pen.beginPath();
  pen.roundRect(across - focus.width / 2 - 5, down - 16, focus.width + 10, 32, 16);
  pen.fillStyle = `${colours.chosen}40`;
  pen.fill();
  batch.paint(pen, colours, k >= 0.35);
  pen.restore();

  if (k < 0.35) return;
  pen.clearRect(0, 0, k * (tree.gutter - 4), size.height);
  pen.save();
  pen.transform(k, 0, 0, k, 0, y);
  pen.fillStyle = colours.muted;
  for (const [depth, name] of tree.levels.entries()) {
    const share = (tree.gutter - 4) / pen.measureText(name).width;
    const shown = share < 1 ? `${name.slice(0, share * name.length - 1.5)}…` : name;
    pen.fillText(shown, tree.gutter / 2 - 2, TOP + depth * level - 19);
  }
  pen.restore();
}

function notesHeight({ matrix, notes }: VisibleNode): number {
  const lines = matrix.length + notes.length;
  return lines && LINE * lines + 2;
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
  bounded: { ink: "undone" },
  bettered: { inside: "card", outline: "answer", thickness: 1.2, ink: "answer", radius: 5 },
  "dead-end": { inside: "card", outline: "undone", ink: "undone" },
  answer: { inside: "answer", outline: "answer", ink: "card", radius: 5 },
  folded: { inside: "rule", outline: "line", thickness: 1, ink: "ink" },
  "folded-answer": { inside: "answer", ink: "card" },
};

/** What is to be painted, by its style: a change of style costs more than a shape does. */
class Batch {
  readonly shapes = new Map<Shape, Path2D>();
  readonly texts = new Map<keyof Colours, [text: string, x: number, y: number][]>();

  private path(shape: Shape): Path2D {
    return this.shapes.get(shape) ?? (this.shapes.set(shape, new Path2D()).get(shape) as Path2D);
  }

  write(colour: keyof Colours, text: string, x: number, y: number): void {
    if (!this.texts.get(colour)?.push([text, x, y])) this.texts.set(colour, [[text, x, y]]);
  }

  add(
    { parent, width, status, id, value, matrix, column, notes, folded }: VisibleNode,
    x: number,
    y: number,
  ): void {
    const shape = folded ? (folded.hasAnswer ? "folded-answer" : "folded") : status;
    const [path, { ink, radius }] = [this.path(shape), SHAPES[shape]];
    if (folded) {
      path.moveTo(x, y - 14);
      path.lineTo(x + 21, y + 13);
      path.lineTo(x - 21, y + 13);
      path.closePath();
      this.write(ink, folded.label, x, y + 6.5);
      if (folded.hasAnswer) this.write(ink, "✓", x, y - 5);
    } else if (status === "pruned") {
      for (const side of [-4.5, 4.5]) {
        path.moveTo(x - side, y - 10);
        path.lineTo(x + side, y - 1);
      }
      this.write(ink, id, x, y + 8);
    } else if (status === "bounded") {
      this.write(ink, "B", x, y - 5);
      this.write(ink, id, x, y + 8);
    } else {
      path.roundRect(x - width / 2, y - 12, width, 24, radius);
      this.write(ink, id, x, y + 0.5);
    }
    if (parent !== null) this.write("muted", value, x, y - 19);
    for (const [line, cells] of [...matrix, ...notes.map((note) => [note])].entries()) {
      for (const [place, cell] of cells.entries()) {
        this.write(
          "muted",
          cell,
          x + column * (place - (cells.length - 1) / 2),
          y + 21 + LINE * line,
        );
      }
    }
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
