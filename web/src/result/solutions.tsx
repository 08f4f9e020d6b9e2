// One solution or the list of all of them, to read and to save.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Listed, Solution } from "../engine/protocol";
import { save } from "../save";
import { Button, Files, grouped, Picture } from "../widgets";

/** Words of more characters than this are set smaller. */
const MOST_LARGE = 120;

/** The list on screen grows by this many at a time. */
const PAGE = 48;

export function OneSolution({
  solution: { words, picture, files },
  problem,
}: {
  solution: Solution;
  problem: string;
}): JSX.Element {
  const text = words.join("\n");
  const formats = files.flatMap(({ extension }) =>
    extension === "svg" ? ["svg", "png"] : extension,
  );
  const saveAs = async (format: string): Promise<void> => {
    const file = files.find(({ extension }) => extension === (format === "png" ? "svg" : format));
    if (!file) return;
    await save(`${problem}-solution`, format, file.contents);
    if (file.warnings.length > 0) throw new Error(`It is saved, but ${file.warnings.join("; ")}.`);
  };
  return (
    <div class="solution">
      {picture && <Picture drawing={picture} />}
      <div>
        <pre class={text.length > MOST_LARGE || words.length > 8 ? "worded" : "worded large"}>
          {text}
        </pre>
        <Files key={text} label="Save the solution" formats={formats} onSave={saveAs} />
      </div>
    </div>
  );
}

export function AllSolutions({
  listed,
  problem,
}: {
  listed: Listed[];
  problem: string;
}): JSX.Element {
  const [chosen, setChosen] = useState(0);
  const [shown, setShown] = useState(PAGE);
  const solution = listed[chosen]?.solution;
  const saveAs = (format: string): Promise<void> => {
    const gap = listed.some(({ words }) => words.includes("\n")) ? "\n\n" : "\n";
    const text =
      format === "json"
        ? `[\n${listed.map(({ json }) => json).join(",\n")}\n]`
        : listed.map(({ words }) => words).join(gap);
    return save(`${problem}-solutions`, format, `${text}\n`);
  };
  return (
    <>
      {solution && <OneSolution solution={solution} problem={problem} />}
      <Files label="Save the list" formats={["txt", "json"]} onSave={saveAs} />
      <ol class="listed" aria-label="Solutions">
        {listed.slice(0, shown).map(({ words, solution }, place) => (
          <li key={place}>
            {solution ? (
              <Button pressed={place === chosen} onClick={() => setChosen(place)}>
                {words}
              </Button>
            ) : (
              <span>{words}</span>
            )}
          </li>
        ))}
      </ol>
      {listed.length > shown && (
        <Button onClick={() => setShown(4 * shown)}>
          Show more of the {grouped(listed.length)}
        </Button>
      )}
    </>
  );
}
