// What the user has typed for each problem, and the searches that it comes to.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Form, Search } from "../engine/protocol";

export interface Draft {
  search: Search;
  /** The conventions of a second run. */
  second?: Search;
}

/** Typing pauses for this long, in milliseconds, before the search is run again. */
const PAUSE = 250;

export function formOf(forms: Form[], problem: string | undefined): Form {
  return forms.find((form) => form.problem === problem) ?? (forms[0] as Form);
}

function only(search: Search, keep: (name: string, value: string) => boolean): Search {
  return Object.fromEntries(Object.entries(search).filter(([name, value]) => keep(name, value)));
}

function isOwn(form: Form, name: string): boolean {
  return name === "problem" || form.fields.some((field) => field.name === name);
}

/** A second run that differs from the first in a way worth seeing. */
export function secondRun(form: Form, search: Search): Search {
  const conventions = only(search, (name) => !isOwn(form, name));
  if (!form.onlyBacktracks) {
    return { ...conventions, order: search.order === "bfs" ? "dfs" : "bfs", memoize: "" };
  }
  const name = form.settings.find(({ control }) => control === "switch")?.name;
  return name ? { ...conventions, [name]: search[name] === "yes" ? "no" : "yes" } : conventions;
}

/** Leaves out the empty fields. A second run keeps its order, so that it is never empty itself. */
export function tidy(form: Form, { search, second }: Draft): Draft {
  const isVerbatim = (name: string): boolean =>
    form.fields.some((field) => field.name === name && field.isVerbatim);
  const isFilled = (name: string, value: string): boolean =>
    (isVerbatim(name) ? value : value.trim()) !== "";
  return {
    search: only(search, isFilled),
    second: second && { order: "dfs", ...only(second, isFilled) },
  };
}

/** The solver picks its own search, so it takes only the instance and whether all solutions are wanted. */
export function toSolve(form: Form, search: Search): Search {
  return only(search, (name) => name === "all" || isOwn(form, name));
}

export function secondSearch(form: Form, { search, second }: Draft): Search | undefined {
  return second && { ...only(search, (name) => isOwn(form, name)), ...second };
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
