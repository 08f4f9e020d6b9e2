// Play: any problem, with the learner's own input. Its search can be watched, or it can just be solved.

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { useAnswer } from "../engine/engine";
import type { Form, Search, Span } from "../engine/protocol";
import { describe } from "../play/conventions";
import { useAddress, useDesk, type Visit } from "../play/desk";
import { formOf, secondSearch, tidy, toSolve, useSettled } from "../play/draft";
import { Player } from "../play/player";
import { Settings } from "../play/settings";
import { Share } from "../play/share";
import { type Run, useOwn } from "../player/run";
import { usePlayhead } from "../player/transport";
import { Analysis } from "../result/analysis";
import { Result } from "../result/result";
import { Button, Notice } from "../widgets";

interface PlayProps {
  visit?: Visit;
  isShowing: boolean;
  isEmbedded: boolean;
}

export function Play(props: PlayProps): JSX.Element | null {
  const forms = useAnswer("forms", {});
  return forms ? <Playground {...props} forms={forms} /> : null;
}

function Playground({
  forms,
  visit,
  isShowing,
  isEmbedded,
}: PlayProps & { forms: Form[] }): JSX.Element {
  // The playhead needs the runs, which need the desk, which moves the playhead.
  const moveHead = useRef<(step: number) => void>(undefined);
  const goTo = useRef((step: number) => moveHead.current?.(step)).current;
  const desk = useDesk(forms, visit, goTo);
  const { draft, damage } = desk;
  const isSolving = desk.view === "solve";
  const settled = useSettled(draft);
  const form = formOf(forms, settled?.search.problem);
  const wanted = useMemo(() => settled && tidy(form, settled), [form, settled]);
  const watched = isSolving ? undefined : wanted;
  const left = useOwn("open", watched?.search);
  const right = useOwn("open", watched && secondSearch(form, watched));
  const solved = useOwn("read", isSolving && wanted ? toSolve(form, wanted.search) : undefined);
  const runs = [left.value, right.value].filter((run) => run !== undefined);
  const head = usePlayhead(
    Math.max(0, ...runs.map(({ last }) => last)),
    0,
    isShowing && !isSolving,
  );
  moveHead.current = head.goTo;

  const isBusy = !draft || draft !== settled || [left, right, solved].some(({ isBusy }) => isBusy);
  const [first, second] = [left.fault ?? solved.fault, right.fault];
  const fault = first ?? second;
  const understood = fault ? undefined : (solved.value ?? left.value?.understood);
  const place = understood && {
    search: understood.essentials,
    second: right.value && watched?.second,
    step: head.step,
  };
  useAddress(isShowing, desk, place && !isBusy ? place : { step: head.wanted });

  const [blamed, setBlamed] = useState<Span[]>();
  // Kept from one step to the next, so that scrubbing does not pay for it.
  const settings = useMemo(
    () =>
      draft && (
        <Settings
          forms={forms}
          draft={draft}
          isSolving={isSolving}
          faults={[first, second]}
          blamed={blamed}
          understood={isBusy ? undefined : understood}
          isSettled={!isBusy}
          onProblem={desk.turnTo}
          onChange={desk.edit}
          onBringBack={desk.bringBack}
        />
      ),
    [forms, draft, isSolving, first, second, blamed, understood, isBusy, desk.view],
  );
  const nameOf = ({ search }: Run): string => describe(formOf(forms, search.problem), search);
  const change = (changes: Search): void =>
    draft && desk.edit({ ...draft, search: { ...draft.search, ...changes } });
  const hasEditor = form.fields.some(({ control }) => control === "code");
  return (
    <div class={hasEditor ? "play coding" : "play"}>
      <h1 class="hidden">Play</h1>
      {!isEmbedded && settings}
      <div class="player" aria-busy={isBusy}>
        {damage && (
          <Notice>This link cannot be opened. {damage} The search below is not the link's.</Notice>
        )}
        {desk.isUnsaved && (
          <Notice>This browser will not store this input, so a reload may lose it.</Notice>
        )}
        {!isEmbedded && (
          <fieldset class="modes" aria-label="What to do with the input">
            <Button pressed={!isSolving} onClick={() => desk.setView("play")}>
              Watch
            </Button>
            <Button pressed={isSolving} onClick={() => desk.setView("solve")}>
              Solve
            </Button>
          </fieldset>
        )}
        <p class="busy" role="status">
          {isBusy && <span>Working…</span>}
        </p>
        {form.analysed && wanted && !isEmbedded && (
          <Analysis
            subject={form.analysed}
            search={toSolve(form, { ...wanted.search, all: "" })}
            onChange={change}
            onWatch={(changes) => {
              change(changes);
              desk.setView("play");
            }}
          />
        )}
        <div class="shown" inert={isBusy}>
          {fault && (
            <div class="card nothing">
              {isEmbedded
                ? fault.message
                : "There is nothing to show until the marked input is put right."}
            </div>
          )}
          {place && solved.value && isSolving && (
            <>
              <Result search={solved.value.search} isQuickest onBlame={setBlamed} />
              <Share title={form.title} shared={{ ...place, step: 0 }} view="solve" />
            </>
          )}
          {place && left.value && !isSolving && (
            <Player
              runs={runs}
              head={head}
              isShowing={isShowing}
              nameOf={nameOf}
              shared={isEmbedded ? undefined : place}
              onBlame={setBlamed}
              onSolve={isEmbedded ? undefined : () => desk.setView("solve")}
            />
          )}
        </div>
      </div>
    </div>
  );
}
