// What the page asks of the engine, and what comes back. `crates/lopper-wasm` is the other side.

/** A problem's fields and the conventions to show it by, all as text. */
export type Search = Record<string, string>;

export type Task = "solution" | "order" | "trace" | "count";

export interface Field {
  name: string;
  label: string;
  kind: "number" | "line" | "text" | "board" | "switch" | "choice";
  /** What a choice may hold, if it is not left empty. */
  choices: string[];
  example: string;
  isRare: boolean;
}

export interface Form {
  problem: string;
  title: string;
  fields: Field[];
  spaces: string[];
  heuristics: [name: string, about: string][];
}

/** SVG elements, in which the engine has escaped all text. */
export interface Drawing {
  width: number;
  height: number;
  /** The first seldom changes, so it is seldom parsed. */
  layers: [backdrop: string, rest: string];
  description: string;
}

export interface Counts {
  tried: number;
  placed: number;
  removed: number;
  solutions: number;
}

export interface Work extends Counts {
  nodes: number;
  full: number;
}

export interface Opened {
  title: string;
  conventions: string[];
  /** How its text was understood, if it has one. */
  read: string;
  warnings: string[];
  /** The same search with no comment, unused column or student's name: what a link may hold. */
  essentials: Search;
  summary: string;
  /** Whether the recording ends before the search does. */
  cut: boolean;
  last: number;
  code: [line: string, comment: string][];
  depthFirst: boolean;
  hasKeys: boolean;
  solutions: number[];
  backtracks: number[];
}

export type Look = "live" | "pruned" | "dead-end" | "finished" | "answer";

export interface Twig {
  node: number;
  step: number;
  parent: number | null;
  x: number;
  width: number;
  level: number;
  look: Look;
  id: string;
  value: string;
  notes: string[];
  folded: { nodes: string; hasAnswer: boolean } | null;
  onPath: boolean;
}

export interface Branches {
  twigs: Twig[];
  focus: number;
  width: number;
  levels: string[];
}

export interface Verdict {
  right: boolean;
  reason: string;
}

export interface Alternative extends Verdict {
  text: string;
}

export interface Turn {
  prompt: string;
  moves: Alternative[];
  landing: number;
}

export interface Frame {
  step: number;
  kind: string;
  sentence: string;
  line: number;
  counts: Counts;
  picture: Drawing;
  waiting: { step: number; name: string; detail: string }[];
  waitingCount: number;
  /** The steps of the parent, the first child, and the siblings before and after. */
  neighbours: (number | null)[];
  tree: Branches;
  turn: Turn | null;
}

export interface Progress {
  counts: Counts;
  fraction: number | null;
  picture: Drawing | null;
  /** Only once it has ended: what stopped it, if anything did. */
  stop?: string | null;
}

export interface Slide {
  title: string;
  search: Search;
  beside: "tree" | "code" | [heading: string, text: string][];
  cues: Cue[];
}

export interface Cue {
  say: string;
  from: number;
  to: number;
}

export interface Question {
  prompt: string;
  picture: Drawing | null;
  reply: Alternative[] | { search: Search; task: Task; key: string };
}

export interface Exercise {
  title: string;
  statement: string;
  search: Search;
  data: string;
  form: string;
  hints: string[];
}

export type Folds = [node: number, folded: boolean][];

/** For each request, its arguments and its answer. */
export interface Requests {
  forms: [object, Form[]];
  ladder: [object, string[][]];
  slides: [object, Slide[]];
  exercises: [object, Exercise[]];
  fixed: [object, Question[]];
  seeded: [{ seed: number }, Question];
  restore: [{ search: Search; version: number }, Search];
  work: [{ search: Search }, Work];
  mark: [{ search: Search; task: Task; text: string }, Verdict];
  key: [{ search: Search; task: Task }, string];
  open: [{ search: Search }, Opened];
  frame: [{ search: Search; step: number; folds?: Folds; turn?: boolean }, Frame];
  finish: [{ search: Search }, Progress];
  export: [{ search: Search; step: number; what: string; format: string }, string];
}
