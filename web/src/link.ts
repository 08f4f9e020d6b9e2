// Share links. The version comes last, so that a link which was cut short is known to be.

import type { Search } from "./engine/protocol";

const VERSION = "2";

/** The engine migrates the search of an earlier version. */
const READABLE = ["1", VERSION];

/** Marks the fields in which a second run differs from the first. */
const RIVAL = "b.";

export interface Shared {
  search: Search;
  /** The conventions of a second run, beside the first. */
  rival?: Search;
  step: number;
}

export function writeLink({ search, rival, step }: Shared, view = "play"): string {
  const second = Object.entries(rival ?? {}).map(([name, value]) => [RIVAL + name, value]);
  const fields = [...Object.entries(search), ...second, ["step", `${step}`], ["v", VERSION]];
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
  const second = entries.filter(([name]) => name.startsWith(RIVAL));
  const rival = second.map(([name, value]) => [name.slice(RIVAL.length), value]);
  return {
    search: Object.fromEntries(entries.filter((entry) => !second.includes(entry))),
    rival: rival.length > 0 ? Object.fromEntries(rival) : undefined,
    step: Number(step),
    version: Number(v),
  };
}
