// The form beside the player.

import type { JSX } from "preact";
import type { Fault } from "../engine/engine";
import type { Form, Search, Span, Understood } from "../engine/protocol";
import { Button, Disclosure, Notice } from "../widgets";
import { Select, Switch } from "./controls";
import { Conventions } from "./conventions";
import { type Draft, formOf, secondRun } from "./draft";
import { Fields } from "./fields";

interface SettingsProps {
  forms: Form[];
  draft: Draft;
  /** The solver picks its own search, so it has no conventions. */
  isSolving: boolean;
  /** Those of the first run and of the second. */
  faults: (Fault | undefined)[];
  /** The parts of the problem's text that rule out a solution. */
  blamed?: Span[];
  understood?: Understood;
  /** Whether the places of those are places in the text as it now stands. */
  isSettled: boolean;
  onProblem: (problem: string) => void;
  onChange: (draft: Draft) => void;
  /** It is given while a link's input stands in place of the user's. */
  onBringBack?: () => void;
}

const isWide = matchMedia("(min-width: 900px)");

function Reading({ read, warnings }: Understood): JSX.Element {
  return (
    <p class="small reading">
      {read && `Read ${read}.`}
      {warnings.map((warning) => (
        <strong key={warning}>{` Warning: ${warning}.`}</strong>
      ))}
    </p>
  );
}

export function Settings({
  forms,
  draft,
  isSolving,
  faults,
  blamed,
  understood,
  isSettled,
  onProblem,
  onChange,
  onBringBack,
}: SettingsProps): JSX.Element {
  const { search, second } = draft;
  const form = formOf(forms, search.problem);
  const change = (changes: Search): void => onChange({ second, search: { ...search, ...changes } });
  const titles = Object.fromEntries(forms.map(({ problem, title }) => [problem, title]));
  const isOfInput = (fault?: Fault): boolean =>
    !fault?.field || form.fields.some(({ name }) => name === fault.field);
  const [first, other] = faults;
  const spansOf = (field: string): Span[] | undefined => {
    if (!isSettled) return undefined;
    return first?.field === field ? first.spans : field === "text" ? blamed : undefined;
  };
  return (
    <form class="settings" aria-label="The search" onSubmit={(event) => event.preventDefault()}>
      <Select label="Problem" options={titles} value={form.problem} onChange={onProblem} />
      {onBringBack && <Button onClick={onBringBack}>Bring back my input</Button>}
      <Disclosure
        class="drawer"
        summary="Input and options"
        opensIf={
          isWide.matches ||
          faults.some(Boolean) ||
          !!understood?.warnings.length ||
          !!blamed?.length
        }
      >
        <Fields form={form} search={search} fault={first} spansOf={spansOf} onChange={change} />
        {understood && <Reading {...understood} />}
        {first && !first.field && <Notice>{first.message}</Notice>}
        {isSolving ? (
          <Switch
            label="All solutions"
            isOn={search.all === "yes"}
            onChange={(isOn) => change({ all: isOn ? "yes" : "no" })}
          />
        ) : (
          <>
            <fieldset>
              <legend>{second ? "First run" : "Search"}</legend>
              <Conventions
                form={form}
                search={search}
                fault={isOfInput(first) ? undefined : first}
                onChange={change}
              />
            </fieldset>
            <Switch
              label="Two runs side by side"
              isOn={!!second}
              onChange={(isOn) =>
                onChange({ search, second: isOn ? secondRun(form, search) : undefined })
              }
            />
          </>
        )}
        {second && !isSolving && (
          <fieldset>
            <legend>Second run</legend>
            <Conventions
              form={form}
              search={second}
              fault={first ? undefined : other}
              onChange={(changes) => onChange({ search, second: { ...second, ...changes } })}
            />
          </fieldset>
        )}
      </Disclosure>
    </form>
  );
}
