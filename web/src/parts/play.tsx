// Play: any problem, with the learner's own input.

import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { shared, useAnswer } from "../engine/engine";
import type { Form } from "../engine/protocol";
import { readLink, type Shared, writeLink } from "../link";
import { describe } from "../play/conventions";
import { type Draft, secondSearch, tidy, useSettled } from "../play/draft";
import { Player } from "../play/player";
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
  const second = secondSearch(formOf(forms, search.problem), link);
  if (second) await shared.ask("restore", { search: second, version });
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
  const wanted = useMemo(
    () => settled && tidy(formOf(forms, settled.search.problem), settled),
    [forms, settled],
  );
  const left = useOwnRun(wanted?.search);
  const right = useOwnRun(wanted && secondSearch(formOf(forms, wanted.search.problem), wanted));
  const runs = [left.run, right.run].filter((run) => run !== undefined);
  const head = usePlayhead(Math.max(0, ...runs.map(({ last }) => last)), 0, isShowing);
  const goTo = useRef(head.goTo).current;

  useLayoutEffect(() => {
    const fallBack = (): void =>
      setDraft((draft) => draft ?? { search: formOf(forms, undefined).example });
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
    draft === settled && [left, right].every(({ fault, isBusy }) => !fault && !isBusy);
  const place = left.run && {
    search: left.run.essentials,
    second: right.run && wanted?.second,
    step: head.step,
  };
  const isAddressed = isSound && isShowing && !damage;
  const { search, second, step } = place ?? {};
  const view = isEmbedded ? "embed" : "play";
  // A link holds all of the input, so it is written only when the player rests.
  useEffect(() => {
    if (!isAddressed || !search || step === undefined) return;
    const write = (): void =>
      history.replaceState(null, "", writeLink({ search, second, step }, view));
    const timer = setTimeout(write, 300);
    return (): void => clearTimeout(timer);
  }, [isAddressed, search, second, step, view]);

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
        faults={[left.fault, right.fault]}
        onProblem={(problem) =>
          change(drafts.get(problem) ?? { search: formOf(forms, problem).example })
        }
        onChange={change}
      />
    );
  }, [forms, draft, drafts, left.fault, right.fault, goTo]);
  const nameOf = ({ search }: Run): string => describe(formOf(forms, search.problem), search);
  const failure = isEmbedded && (left.fault ?? right.fault)?.message;
  return (
    <div class="play">
      <h1 class="hidden">Play</h1>
      {!isEmbedded && settings}
      <div class="player" aria-busy={!isSound && !left.fault && !right.fault}>
        {damage && (
          <Notice>This link cannot be opened. {damage} The search below is not the link's.</Notice>
        )}
        {failure && <Notice>{failure}</Notice>}
        {left.run && !left.fault && !isEmbedded && <Reading run={left.run} />}
        <p class="busy" role="status">
          {(left.isBusy || right.isBusy) && <span>Searching…</span>}
        </p>
        {runs.length > 0 && (
          <Player runs={runs} head={head} isShowing={isShowing} nameOf={nameOf} />
        )}
        {left.run && place && !isEmbedded && <Share run={left.run} shared={place} />}
        <p class="small keys">
          <kbd>Space</kbd> plays, <kbd>←</kbd> <kbd>→</kbd> step, <kbd>B</kbd> goes to the next
          backtrack and <kbd>S</kbd> to the next solution. In the tree: click a node to go there,
          click a triangle to unfold it, drag to pan, and pinch or Ctrl-scroll to zoom.
        </p>
      </div>
    </div>
  );
}
