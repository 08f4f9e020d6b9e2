// The choices that any search has: its order, tree, pruning and numbering.

import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Form, Search } from "../engine/protocol";
import { type Change, Input, Switch } from "./fields";

type Options = Record<string, string>;

const ORDERS: Options = {
  dfs: "Depth first",
  bfs: "Breadth first (FIFO)",
  "d-search": "D-search (LIFO)",
  "least-cost": "Least cost",
};

const SPACES: Options = {
  rows: "Every square",
  permutations: "Permutations",
  fixed: "Fixed tuples",
  variable: "Variable tuples",
};

/** Names a run by how it searches, to tell it from the one beside it. */
export function describe(search: Search): string {
  const { problem, order, space, prune, memoize, heuristics } = search;
  const memo = search["no-memo"] === "yes" ? "No memo" : "With a memo";
  const parts = [
    problem === "regex" ? memo : ORDERS[order || "dfs"],
    SPACES[space ?? ""],
    prune === "no" && "no pruning",
    memoize === "yes" && "memoized",
    heuristics?.replaceAll(",", ", "),
  ];
  return parts.filter(Boolean).join(", ");
}

interface SelectProps {
  label: string;
  options: Options;
  /** Without one, the first is chosen. */
  value?: string;
  onChange: (value: string) => void;
}

export function Select({ label, options, value, onChange }: SelectProps): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value || Object.keys(options)[0]}
        onChange={(event) => onChange(event.currentTarget.value)}
      >
        {Object.entries(options).map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

interface ConventionsProps {
  form: Form;
  search: Search;
  hasKeys: boolean;
  onChange: Change;
}

export function Conventions({ form, search, hasKeys, onChange }: ConventionsProps): JSX.Element {
  const select = (
    name: string,
    label: string,
    options: Options,
    value = search[name],
  ): JSX.Element => (
    <Select
      label={label}
      options={options}
      value={value}
      onChange={(chosen) => onChange({ [name]: chosen })}
    />
  );
  const toggle = (name: string, label: string, isOn = search[name] === "yes"): JSX.Element => (
    <Switch
      label={label}
      isOn={isOn}
      onChange={(isOn) => onChange({ [name]: isOn ? "yes" : "no" })}
    />
  );
  const names = form.heuristics.map(([name]) => name);
  const on =
    search.heuristics === "all"
      ? names
      : names.filter((name) => search.heuristics?.split(",").includes(name));
  const use = (own: string, isOn: boolean): void => {
    const heuristics = names.filter((name) => (name === own ? isOn : on.includes(name))).join();
    // With heuristics, queens has a tree of its own.
    onChange(form.problem === "queens" ? { heuristics, space: "", test: "" } : { heuristics });
  };
  const spaces = Object.fromEntries(form.spaces.map((space) => [space, SPACES[space] ?? space]));
  // Its matches are defined by the order of a depth-first search.
  const isRegex = form.problem === "regex";
  return (
    <>
      {!isRegex && select("order", "Order", ORDERS)}
      {search.order === "least-cost" &&
        select("ties", "Of equals, first", { newest: "The newest", oldest: "The oldest" })}
      {form.spaces.length > 0 && select("space", "Tree", spaces)}
      {toggle("all", "All solutions")}
      {isRegex ? toggle("no-memo", "No memo") : toggle("prune", "Prune", search.prune !== "no")}
      {form.heuristics.length > 0 && (
        <details open={on.length > 0 || undefined}>
          <summary>Heuristics</summary>
          {form.heuristics.map(([name, about]) => (
            <Switch
              key={name}
              label={about}
              isOn={on.includes(name)}
              onChange={(isOn) => use(name, isOn)}
            />
          ))}
        </details>
      )}
      <details>
        <summary>More conventions</summary>
        {select("base", "Count from", { 0: "0", 1: "1" }, search.base || "1")}
        {select("numbering", "Number nodes", {
          "": "As the tree's textbook does",
          generated: "As generated",
          full: "As in the full tree",
        })}
        {form.problem === "queens" &&
          select("test", "Test", { scan: "Scan the queens, O(n)", arrays: "Three arrays, O(1)" })}
        {(hasKeys || search.memoize === "yes") && toggle("memoize", "Memoize")}
        <Input
          field={{ name: "limit", kind: "number", label: "Stop after this many tries" }}
          value={search.limit ?? ""}
          onChange={(limit) => onChange({ limit })}
        />
      </details>
    </>
  );
}
