// How a run searches: its order, tree, pruning, heuristics and numbering. The problem's form says
// which of these it has.

import type { JSX } from "preact";
import type { Fault } from "../engine/engine";
import type { Choice, Form, Search } from "../engine/protocol";
import { Disclosure, Notice } from "../widgets";
import { FieldControl, Input, type Options, Select, Switch } from "./controls";

const ORDERS: Options = {
  dfs: "Depth first",
  bfs: "Breadth first (FIFO)",
  "d-search": "D-search (LIFO)",
  "least-cost": "Least cost",
};

/** Names a run by how it searches, to tell it from the one beside it. */
export function describe(form: Form, search: Search): string {
  const { order, space, test, prune, memoize, heuristics } = search;
  const own = form.settings.map(({ name, label, control }) => {
    const [value, words] = [search[name], label.toLowerCase()];
    return control === "switch" ? value === "yes" && words : value && `${words}: ${value}`;
  });
  const parts = [
    ORDERS[order || "dfs"],
    space && `tree: ${space}`,
    test && `test: ${test}`,
    prune === "no" && "no pruning",
    memoize === "yes" && "memoized",
    ...own,
    heuristics?.replaceAll(",", ", "),
  ];
  return parts.filter(Boolean).join(", ");
}

interface ConventionsProps {
  form: Form;
  search: Search;
  /** A fault that lies in one of these settings. */
  fault?: Fault;
  onChange: (changes: Search) => void;
}

export function Conventions({ form, search, fault, onChange }: ConventionsProps): JSX.Element {
  const set =
    (name: string) =>
    (value: string): void =>
      onChange({ [name]: value });
  const select = (
    name: string,
    label: string,
    options: Options,
    value = search[name],
  ): JSX.Element => <Select label={label} options={options} value={value} onChange={set(name)} />;
  const toggle = (name: string, label: string, isOn = search[name] === "yes"): JSX.Element => (
    <Switch label={label} isOn={isOn} onChange={(isOn) => set(name)(isOn ? "yes" : "no")} />
  );

  const names = form.heuristics.map(({ name }) => name);
  const listed = search.heuristics?.split(",") ?? [];
  const on = names.filter((name) => listed.includes(name) || listed.includes("all"));
  const switchHeuristic = (own: string, isOn: boolean): void => {
    const heuristics = names.filter((name) => (name === own ? isOn : on.includes(name))).join();
    onChange(form.heuristicsFixTheModel ? { heuristics, space: "", test: "" } : { heuristics });
  };

  /** A menu of state spaces or of tests, with the sentence about the one that is chosen. */
  const modelMenu = (name: string, label: string, choices: Choice[]): JSX.Element | null => {
    const hasHeuristics = on.length > 0;
    const isFixed = hasHeuristics && form.heuristicsFixTheModel && !search[name];
    if (choices.length === 0 || isFixed) return null;
    const named = Object.fromEntries(choices.map(({ name }) => [name, name]));
    // With heuristics, a problem's default need not be the first.
    const options = hasHeuristics ? { "": "as the heuristics prefer", ...named } : named;
    const value = search[name] || Object.keys(options)[0];
    const about = choices.find(({ name }) => name === value)?.about;
    return (
      <Select label={label} about={about} options={options} value={value} onChange={set(name)} />
    );
  };

  return (
    <>
      {!form.onlyBacktracks && select("order", "Order", ORDERS)}
      {search.order === "least-cost" &&
        select("ties", "Of equals, first", { newest: "The newest", oldest: "The oldest" })}
      {modelMenu("space", "Tree", form.spaces)}
      {toggle("all", "All solutions")}
      {!form.onlyBacktracks && toggle("prune", "Prune", search.prune !== "no")}
      {form.settings.map((field) => (
        <FieldControl
          key={field.name}
          field={field}
          value={search[field.name]}
          onChange={set(field.name)}
        />
      ))}
      {form.heuristics.length > 0 && (
        <Disclosure summary="Heuristics" opensIf={on.length > 0}>
          {form.heuristics.map(({ name, about }) => (
            <Switch
              key={name}
              label={about}
              isOn={on.includes(name)}
              onChange={(isOn) => switchHeuristic(name, isOn)}
            />
          ))}
        </Disclosure>
      )}
      <Disclosure summary="More conventions" opensIf={!!fault}>
        {select("base", "Count from", { 0: "0", 1: "1" }, search.base || "1")}
        {select("numbering", "Number nodes", {
          "": "As the tree's textbook does",
          generated: "As generated",
          full: "As in the full tree",
        })}
        {modelMenu("test", "Test", form.tests)}
        {(form.hasKeys || search.memoize === "yes") && toggle("memoize", "Memoize")}
        {fault && fault.field !== "limit" && <Notice>{fault.message}</Notice>}
        <Input
          label="Stop after this many tries"
          fault={fault?.field === "limit" ? fault : undefined}
          value={search.limit}
          onChange={set("limit")}
        />
      </Disclosure>
    </>
  );
}
