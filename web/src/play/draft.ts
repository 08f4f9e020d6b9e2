// What the user has typed for each problem, and the searches that it comes to.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Form, Search } from "../engine/protocol";

export interface Draft {
  search: Search;
  /** The conventions of a second run. */
  rival?: Search;
}

/** Typing pauses for this long, in milliseconds, before the search is run again. */
const PAUSE = 250;

export function example({ problem, fields }: Form): Search {
  return { problem, ...Object.fromEntries(fields.map(({ name, example }) => [name, example])) };
}

function only(search: Search, keep: (name: string, value: string) => boolean): Search {
  return Object.fromEntries(Object.entries(search).filter(([name, value]) => keep(name, value)));
}

function isOwn(form: Form, name: string): boolean {
  return name === "problem" || form.fields.some((field) => field.name === name);
}

/** A second run that differs from the first in a way worth seeing. */
export function firstRival(form: Form, search: Search): Search {
  const conventions = only(search, (name) => !isOwn(form, name));
  if (form.problem === "regex") {
    return { ...conventions, "no-memo": search["no-memo"] === "yes" ? "no" : "yes" };
  }
  return { ...conventions, order: search.order === "bfs" ? "dfs" : "bfs", memoize: "" };
}

/** Without its empty fields. A second run keeps its order, so that it is never empty itself. */
export function tidy({ search, rival }: Draft): Draft {
  // A space is a character like any other to a regular expression.
  const isFilled = (_: string, value: string): boolean =>
    (search.problem === "regex" ? value : value.trim()) !== "";
  return {
    search: only(search, isFilled),
    rival: rival && { order: "dfs", ...only(rival, isFilled) },
  };
}

export function rivalSearch(form: Form, { search, rival }: Draft): Search | undefined {
  return rival && { ...only(search, (name) => isOwn(form, name)), ...rival };
}

/** The draft as it was when the typing last paused. */
export function useSettled(draft: Draft | undefined): Draft | undefined {
  const [settled, setSettled] = useState(draft);
  useLayoutEffect(() => {
    if (!document.activeElement?.matches("textarea, input[type=text]")) return setSettled(draft);
    const timer = setTimeout(() => setSettled(draft), PAUSE);
    return (): void => clearTimeout(timer);
  }, [draft]);
  return settled;
}
