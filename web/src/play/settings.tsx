// The form beside the player.

import type { JSX } from "preact";
import type { Fault } from "../engine/engine";
import type { Form, Search } from "../engine/protocol";
import { Notice } from "../widgets";
import { Select, Switch } from "./controls";
import { Conventions } from "./conventions";
import { type Draft, secondRun } from "./draft";
import { Fields } from "./fields";

interface SettingsProps {
  forms: Form[];
  form: Form;
  draft: Draft;
  faults: (Fault | undefined)[];

  onProblem: (problem: string) => void;
  onChange: (draft: Draft) => void;
}

const isWide = matchMedia("(min-width: 900px)").matches;

export function Settings({
  forms,
  form,
  draft,
  faults,
  onProblem,
  onChange,
}: SettingsProps): JSX.Element {
  const { search, second } = draft;
  const change = (changes: Search): void => onChange({ second, search: { ...search, ...changes } });
  const titles = Object.fromEntries(forms.map(({ problem, title }) => [problem, title]));
  const unplaced = faults.find(
    (fault) => fault && !form.fields.some(({ name }) => name === fault.field),
  );
  return (
    <form class="settings" aria-label="The search" onSubmit={(event) => event.preventDefault()}>
      <Select label="Problem" options={titles} value={form.problem} onChange={onProblem} />
      <details class="drawer" open={isWide || undefined}>
        <summary>Input and options</summary>
        <Fields form={form} search={search} fault={faults[0]} onChange={change} />
        <fieldset>
          <legend>{second ? "First run" : "Search"}</legend>
          <Conventions form={form} search={search} onChange={change} />
        </fieldset>
        <Switch
          label="Two runs side by side"
          isOn={!!second}
          onChange={(isOn) =>
            onChange({ search, second: isOn ? secondRun(form, search) : undefined })
          }
        />
        {second && (
          <fieldset>
            <legend>Second run</legend>
            <Conventions
              form={form}
              search={second}
              onChange={(changes) => onChange({ search, second: { ...second, ...changes } })}
            />
          </fieldset>
        )}
      </details>
      {unplaced && <Notice>{unplaced.message}</Notice>}
    </form>
  );
}
