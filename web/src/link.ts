// Share links. The version comes last, so that a link which was cut short is known to be.

import type { Search } from "./engine/protocol";

const VERSION = "2";

/** The engine migrates the search of an earlier version. */
const READABLE = ["1", VERSION];

/** Marks the fields in which a second run differs from the first. */
const SECOND = "b.";

/** Firefox opens no address of more than 1,048,576 characters. This leaves room for the page's own. */
export const LONGEST_LINK = 1_000_000;

/** What a link opens: the player, the solver, or the player with nothing round it. */
export type View = "play" | "solve" | "embed";

export interface Shared {
  search: Search;
  /** The conventions of a second run, beside the first. */
  second?: Search;
  step: number;
}

export function writeLink({ search, second, step }: Shared, view: View = "play"): string {
  const own = Object.entries(second ?? {}).map(([name, value]) => [SECOND + name, value]);
  const fields = [...Object.entries(search), ...own, ["step", `${step}`], ["v", VERSION]];
  return `#${view}?${new URLSearchParams(fields)}`;
}

/** Reads what follows the "?" of a link. Throws an error that says what is wrong with it. */
export function readLink(query: string): Shared & { version: number } {
  const { v, step = "0", ...fields } = Object.fromEntries(new URLSearchParams(query));
  if (!v) throw new Error("Its end is missing.");
  if (!READABLE.includes(v)) {
    throw new Error(`It is of version ${v}, and this page reads up to version ${VERSION}.`);
  }
  if (!/^\d+$/.test(step)) throw new Error(`Its step, ${step}, is not a whole number.`);
  const entries = Object.entries(fields);
  const own = entries.filter(([name]) => name.startsWith(SECOND));
  const second = own.map(([name, value]) => [name.slice(SECOND.length), value]);
  return {
    search: Object.fromEntries(entries.filter((entry) => !own.includes(entry))),
    second: second.length > 0 ? Object.fromEntries(second) : undefined,
    step: Number(step),
    version: Number(v),
  };
}
