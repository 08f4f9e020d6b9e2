// Play: any problem, with the learner's own input.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { shared, useAnswer } from "../engine/engine";
import type { Form } from "../engine/protocol";
import { readLink, type Shared, writeLink } from "../link";
import { Deck } from "../play/deck";
import { type Draft, example, rivalSearch, tidy, useSettled } from "../play/draft";
import { Settings } from "../play/settings";
import { Share } from "../play/share";
import { type Run, useOwnRun } from "../player/run";
import { usePlayhead } from "../player/transport";
import { Notice } from "../widgets";

interface PlayProps {
  /** What followed the "?" of the last link that was opened. Each opening is a new object. */
  link?: { query: string };
  isShowing: boolean;
  isEmbedded: boolean;
}

function formOf(forms: Form[], problem: string | undefined): Form {
  return forms.find((form) => form.problem === problem) ?? (forms[0] as Form);
}

/** Has the engine read a link, so that a damaged one never replaces what was typed. */
async function checkLink(forms: Form[], query: string): Promise<Shared> {
  const { version, ...stored } = readLink(query);
  const search = await shared.ask("restore", { search: stored.search, version });
  const link = { ...stored, search };
  const rival = rivalSearch(formOf(forms, search.problem), link);
  if (rival) await shared.ask("restore", { search: rival, version });
  return link;
}

function Reading({ run: { read, warnings } }: { run: Run }): JSX.Element | null {
  if (!read && warnings.length === 0) return null;
  return (
    <p class="small reading">
      {read && `Read ${read}.`}
      {warnings.map((warning) => (
        <strong key={warning}>{` Warning: ${warning}.`}</strong>
      ))}
    </p>
  );
}

export function Play(props: PlayProps): JSX.Element | null {
  const forms = useAnswer("forms", {});
  return forms ? <Playground {...props} forms={forms} /> : null;
}

function Playground({
  forms,
  link,
  isShowing,
  isEmbedded,
}: PlayProps & { forms: Form[] }): JSX.Element {
  const [draft, setDraft] = useState<Draft>();
  const [damage, setDamage] = useState<string>();
  const drafts = useRef(new Map<string, Draft>()).current;
  const settled = useSettled(draft);
  const wanted = useMemo(() => settled && tidy(settled), [settled]);
  const first = useOwnRun(wanted?.search);
  const second = useOwnRun(wanted && rivalSearch(formOf(forms, wanted.search.problem), wanted));
  const runs = [first.run, second.run].filter((run) => run !== undefined);
  const head = usePlayhead(Math.max(0, ...runs.map(({ last }) => last)), 0, isShowing);
  const goTo = useRef(head.goTo).current;

  useLayoutEffect(() => {
    const fallBack = (): void =>
      setDraft((draft) => draft ?? { search: example(formOf(forms, undefined)) });
    if (!link) return fallBack();
    checkLink(forms, link.query).then(
      ({ step, ...draft }) => {
        setDamage(undefined);
        setDraft(draft);
        goTo(step);
      },
      (error: Error) => {
        setDamage(error.message);
        fallBack();
      },
    );
  }, [forms, link, goTo]);

  const isSound =
    draft === settled && [first, second].every(({ fault, isBusy }) => !fault && !isBusy);
  const place = first.run && {
    search: first.run.essentials,
    rival: second.run && wanted?.rival,
    step: head.step,
  };
  const isAddressed = isSound && isShowing && !damage;
  const { search, rival, step } = place ?? {};
  const view = isEmbedded ? "embed" : "play";
  // A link holds all of the input, so it is written only when the player rests.
  useEffect(() => {
    if (!isAddressed || !search || step === undefined) return;
    const write = (): void =>
      history.replaceState(null, "", writeLink({ search, rival, step }, view));
    const timer = setTimeout(write, 300);
    return (): void => clearTimeout(timer);
  }, [isAddressed, search, rival, step, view]);

  const hasKeys = !!first.run?.hasKeys;
  // Kept from one step to the next, so that scrubbing does not pay for it.
  const settings = useMemo(() => {
    if (!draft) return null;
    const change = (draft: Draft): void => {
      setDamage(undefined);
      setDraft(draft);
      goTo(0);
    };
    const form = formOf(forms, draft.search.problem);
    drafts.set(form.problem, draft);
    return (
      <Settings
        forms={forms}
        form={form}
        draft={draft}
        faults={[first.fault, second.fault]}
        hasKeys={hasKeys}
        onProblem={(problem) =>
          change(drafts.get(problem) ?? { search: example(formOf(forms, problem)) })
        }
        onChange={change}
      />
    );
  }, [forms, draft, drafts, first.fault, second.fault, hasKeys, goTo]);
  const failure = isEmbedded && (first.fault ?? second.fault)?.message;
  return (
    <div class="play">
      <h1 class="hidden">Play</h1>
      {!isEmbedded && settings}
      <div class="deck" aria-busy={!isSound && !first.fault && !second.fault}>
        {damage && (
          <Notice>This link cannot be opened. {damage} The search below is not the link's.</Notice>
        )}
        {failure && <Notice>{failure}</Notice>}
        {first.run && !first.fault && !isEmbedded && <Reading run={first.run} />}
        <p class="busy" role="status">
          {(first.isBusy || second.isBusy) && <span>Searching…</span>}
        </p>
        {runs.length > 0 && <Deck runs={runs} head={head} isShowing={isShowing} />}
        {first.run && place && !isEmbedded && <Share run={first.run} shared={place} />}
        <p class="small keys">
          <kbd>Space</kbd> plays, <kbd>←</kbd> <kbd>→</kbd> step, <kbd>B</kbd> goes to the next
          backtrack and <kbd>S</kbd> to the next solution. In the tree: click a node to go there,
          click a triangle to unfold it, drag to pan, and pinch or Ctrl-scroll to zoom.
        </p>
      </div>
    </div>
  );
}
