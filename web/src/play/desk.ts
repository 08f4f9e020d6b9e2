// Keeps what is typed into Play, valid or not, through a reload and through Back.
//
// The address holds only a tidied copy of a search that can be run. The draft itself is stored for this
// tab under an id, and each entry of the browser's history names the id of its own draft.

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { shared } from "../engine/engine";
import type { Form } from "../engine/protocol";
import { LONGEST_LINK, readLink, type Shared, type View, writeLink } from "../link";
import { forThisTab } from "../store";
import { type Draft, formOf, secondSearch } from "./draft";

/** Going to an address of Play. Each is a new object. */
export interface Visit {
  view: View;
  /** What follows its "?". */
  query?: string;
  state: unknown;
}

/** The state of an entry of the history. */
interface Entry {
  version: 1;
  id: string;
  step: number;
}

/** A link holds all of the input, so it is written only after this many milliseconds of rest. */
const REST = 300;

interface Page {
  id: string;
  draft: Draft;
  view: View;
}

interface Desk extends Partial<Page> {
  visit?: Visit;
  /** Whether that visit is still to be opened. */
  isOpening: boolean;
  /** What is wrong with the link that was to be opened. */
  damage?: string;
  /** Whether the browser has refused to store the draft. */
  isUnsaved: boolean;
  /** Goes back to what the user typed for this problem, if a link has since taken its place. */
  bringBack?: () => void;
  edit: (draft: Draft) => void;
  turnTo: (problem: string) => void;
  setView: (view: View) => void;
}

const newId = (): string => `${Date.now()}-${Math.random()}`;

function stored(id: unknown): Draft | undefined {
  const { search, second } = forThisTab.read<Partial<Draft>>(`draft:${id}`, {});
  const isText = (value: unknown): boolean => typeof value === "string";
  return search && Object.values({ ...search, ...second }).every(isText)
    ? { search, second }
    : undefined;
}

/** The last draft of a problem, or else its example. */
function lastPage({ problem, example }: Form, view: View): Page {
  const id = forThisTab.read(`last:${problem}`, "");
  const draft = stored(id);
  return draft ? { id, draft, view } : { id: newId(), draft: { search: example }, view };
}

/** Has the engine read a link, so that a damaged one never replaces what was typed. */
async function checkLink(forms: Form[], query: string): Promise<Shared> {
  const { version, ...given } = readLink(query);
  const search = await shared.ask("restore", { search: given.search, version });
  const link = { ...given, search };
  const second = secondSearch(formOf(forms, search.problem), link);
  if (second) await shared.ask("restore", { search: second, version });
  return link;
}

export function useDesk(
  forms: Form[],
  visit: Visit | undefined,
  goTo: (step: number) => void,
): Desk {
  const [page, setPage] = useState<Page>();
  const [damage, setDamage] = useState<string>();
  const [opened, setOpened] = useState<Visit>();
  const [isUnsaved, setUnsaved] = useState(false);
  useLayoutEffect(() => {
    const { view = "play", query, state } = visit ?? {};
    let isLatest = true;
    const open = (page: Page, step: number): void => {
      if (!isLatest) return;
      setDamage(undefined);
      setPage(page);
      setOpened(visit);
      goTo(step);
    };
    const keep = (): void => {
      const form = formOf(forms, forThisTab.read("problem", ""));
      const usual = view === "play" ? forThisTab.read<View>("view", view) : view;
      setPage((page) => (page && page.view !== "embed" ? page : lastPage(form, usual)));
      setOpened(visit);
    };
    const entry = state as Entry | null | undefined;
    const draft = entry?.version === 1 && stored(entry.id);
    if (draft) open({ id: entry.id, draft, view }, Number(entry.step) || 0);
    else if (query === undefined) {
      setDamage(undefined);
      keep();
    } else {
      checkLink(forms, query).then(
        ({ step, ...draft }) => open({ id: newId(), draft, view }, step),
        (error: Error) => {
          if (!isLatest) return;
          setDamage(error.message);
          keep();
        },
      );
    }
    return (): void => {
      isLatest = false;
    };
  }, [forms, visit, goTo]);

  useLayoutEffect(() => {
    if (!page || page.view === "embed") return;
    const { id, draft, view } = page;
    setUnsaved(!forThisTab.write(`draft:${id}`, draft));
    forThisTab.write(`last:${draft.search.problem}`, id);
    forThisTab.write("problem", draft.search.problem);
    forThisTab.write("view", view);
  }, [page]);

  const change = (next: (page: Page) => Page): void => {
    setDamage(undefined);
    setPage((page) => page && next(page));
  };
  const restart = (next: (page: Page) => Page): void => {
    change(next);
    goTo(0);
  };
  const problem = page?.draft.search.problem;
  const hasSameInput = (one: Draft, other: Draft): boolean =>
    formOf(forms, problem).fields.every(
      ({ name }) => (one.search[name] ?? "") === (other.search[name] ?? ""),
    );
  const typed = useMemo(() => {
    const id = forThisTab.read(`typed:${problem}`, "");
    const draft = id === page?.id ? undefined : stored(id);
    return page && draft && !hasSameInput(draft, page.draft) ? { ...page, id, draft } : undefined;
  }, [page]);
  const edit = (draft: Draft): void =>
    restart((page) => {
      if (!hasSameInput(draft, page.draft)) forThisTab.write(`typed:${problem}`, page.id);
      return { ...page, draft };
    });
  return {
    ...page,
    visit,
    isOpening: opened !== visit,
    damage,
    isUnsaved,
    bringBack: typed && ((): void => restart(() => typed)),
    edit,
    turnTo: (problem) => restart(({ view }) => lastPage(formOf(forms, problem), view)),
    setView: (view) => change((page) => ({ ...page, view })),
  };
}

/**
 * Keeps the address and the entry of the history in step with what is shown. Where there is no search,
 * or one too long for a link, the address has none either.
 */
export function useAddress(
  isShowing: boolean,
  { id, view, visit, damage, isOpening }: Desk,
  { search, second, step = 0 }: Partial<Shared>,
): void {
  const isOn = isShowing && !damage && !isOpening;
  // Each visit has an entry of its own to write.
  useLayoutEffect(() => {
    if (!isOn || !id) return;
    const entry: Entry = { version: 1, id, step };
    // A reload may come before the rest is over, and must find the draft even so.
    if (history.state?.id !== id) history.replaceState(entry, "");
    const write = (): void => {
      const link = search && writeLink({ search, second, step }, view);
      history.replaceState(entry, "", link && link.length <= LONGEST_LINK ? link : `#${view}`);
    };
    const timer = setTimeout(write, REST);
    const cancel = (): void => clearTimeout(timer);
    addEventListener("popstate", cancel);
    return (): void => {
      cancel();
      removeEventListener("popstate", cancel);
    };
  }, [isOn, id, view, visit, search, second, step]);
}
