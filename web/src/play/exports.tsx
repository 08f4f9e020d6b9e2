// Saves what the player shows: each of its runs, at its step, and with its folds.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Export, TreeLook } from "../engine/protocol";
import type { Folds, Run } from "../player/run";
import { save, sideBySide } from "../save";
import { Files, grouped } from "../widgets";
import { Select, Switch } from "./controls";

const FILES: [what: Export, label: string, formats: string[]][] = [
  ["picture", "Picture", ["svg", "png"]],
  ["tree", "Tree", ["svg", "png", "dot", "tex", "mmd"]],
  ["boards", "Strip of boards", ["svg", "png"]],
  ["steps", "Table of steps", ["csv", "md", "tex"]],
  ["calls", "Table of calls", ["csv", "md", "tex"]],
];

type Look = Omit<TreeLook, "folded">;

const SWITCHES: [keyof Look, string][] = [
  ["hasCaption", "Caption"],
  ["hasInstance", "Show the instance"],
  ["isBlank", "Leave labels blank"],
  ["hidesKilled", "Hide killed nodes"],
  ["fitsAPage", "Fold to fit a page"],
];

const USUAL: Look = {
  hasCaption: true,
  hasInstance: false,
  isBlank: false,
  hidesKilled: false,
  fitsAPage: true,
};

interface ExportsProps {
  runs: Run[];
  step: number;
  nameOf: (run: Run) => string;
  foldsOf: (run: Run) => Folds | undefined;
}

export function Exports({ runs, step, nameOf, foldsOf }: ExportsProps): JSX.Element {
  const [extent, setExtent] = useState("screen");
  const [look, setLook] = useState(USUAL);
  const saveAs =
    (what: Export) =>
    async (format: string): Promise<void> => {
      const file = async (run: Run): Promise<[string, string]> => {
        const folded = (foldsOf(run) ?? [])
          .filter(([, isFolded]) => isFolded)
          .map(([node]) => node);
        const last = extent === "whole" ? run.last : step;
        const details = { search: run.search, step: last, what, format, look: { ...look, folded } };
        return [nameOf(run), await run.engine.ask("export", details)];
      };
      const [files, name] = [
        await Promise.all(runs.map(file)),
        `${runs[0]?.search.problem}-${what}`,
      ];
      if (files.length > 1 && ["svg", "png"].includes(format))
        return save(name, format, sideBySide(files));
      for (const [place, [, text]] of files.entries()) {
        await save(files.length > 1 ? `${name}-${place + 1}` : name, format, text);
      }
    };
  const options = {
    screen: `The search as on screen, up to step ${grouped(step + 1)}`,
    whole: "The whole search",
  };
  return (
    <div class="exports">
      <Select label="What to save" options={options} value={extent} onChange={setExtent} />
      {FILES.map(([what, label, formats]) => (
        <Files key={what} label={label} formats={formats} onSave={saveAs(what)} />
      ))}
      <fieldset class="row">
        <legend class="label">In a saved tree</legend>
        {SWITCHES.map(([name, label]) => (
          <Switch
            key={name}
            label={label}
            isOn={look[name]}
            onChange={(isOn) => setLook({ ...look, [name]: isOn })}
          />
        ))}
      </fieldset>
      {runs.length > 1 && (
        <p class="small">
          A picture has both runs side by side. The other formats have a file for each run.
        </p>
      )}
    </div>
  );
}
