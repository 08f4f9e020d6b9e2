// The form beside the player.

import type { JSX } from "preact";
import type { Fault } from "../engine/engine";
import type { Form, Search } from "../engine/protocol";
import { Notice } from "../widgets";
import { Conventions, Select } from "./conventions";
import { type Draft, firstRival } from "./draft";
import { Fields, Switch } from "./fields";

interface SettingsProps {
  forms: Form[];
  form: Form;
  draft: Draft;
  faults: (Fault | undefined)[];
  hasKeys: boolean;
  onProblem: (problem: string) => void;
  onChange: (draft: Draft) => void;
}

const isWide = matchMedia("(min-width: 900px)").matches;

export function Settings({
  forms,
  form,
  draft,
  faults,
  hasKeys,
  onProblem,
  onChange,
}: SettingsProps): JSX.Element {
  const { search, rival } = draft;
  const change = (changes: Search): void => onChange({ rival, search: { ...search, ...changes } });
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
          <legend>{rival ? "First run" : "Search"}</legend>
          <Conventions form={form} search={search} hasKeys={hasKeys} onChange={change} />
        </fieldset>
        <Switch
          label="Two runs side by side"
          isOn={!!rival}
          onChange={(isOn) =>
            onChange({ search, rival: isOn ? firstRival(form, search) : undefined })
          }
        />
        {rival && (
          <fieldset>
            <legend>Second run</legend>
            <Conventions
              form={form}
              search={rival}
              hasKeys={hasKeys}
              onChange={(changes) => onChange({ search, rival: { ...rival, ...changes } })}
            />
          </fieldset>
        )}
      </details>
      {unplaced && <Notice>{unplaced.message}</Notice>}
    </form>
  );
}
