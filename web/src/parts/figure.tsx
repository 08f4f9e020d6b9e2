// What the lesson's text asks of the engine: live figures, and numbers.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/engine";
import type { Search, Work } from "../engine/protocol";
import { pressKey } from "../keys";
import { writeLink } from "../link";
import { type Folds, type Run, useSmallRun } from "../player/run";
import { keysOf, Transport, usePlayhead } from "../player/transport";
import { type Panel, View } from "../player/view";
import { grouped } from "../widgets";

export function queens(n: number, conventions: Search = {}): Search {
  return { problem: "queens", n: `${n}`, ...conventions };
}

interface FigureProps {
  search: Search;
  panels: Panel[];
  /** The step that it opens at, if not its last solution. */
  at?: number;
  title: string;
  children: ComponentChildren;
}

export function Figure(props: FigureProps): JSX.Element {
  const run = useSmallRun(props.search);
  return run ? <Live {...props} run={run} /> : <div class="figure card view waiting" />;
}

function Live({
  run,
  search,
  panels,
  at,
  title,
  children,
}: FigureProps & { run: Run }): JSX.Element {
  const head = usePlayhead(run.last, at ?? run.solutions.at(-1));
  const [folds, setFolds] = useState<Folds>();
  return (
    <figure class="figure" tabIndex={-1} onKeyDown={(event) => pressKey(keysOf(head), event)}>
      <div class="card">
        <View
          run={run}
          head={head}
          panels={panels}
          folds={folds}
          onFolds={setFolds}
          heading={<h2>{title}</h2>}
        >
          <Transport head={head} />
        </View>
      </div>
      <figcaption>
        {children} <a href={writeLink({ search, step: head.step })}>Open it in Play</a>.
      </figcaption>
    </figure>
  );
}

function counted(count: number | null | undefined): JSX.Element {
  return <span class="number">{typeof count === "number" ? grouped(count) : "…"}</span>;
}

/** One number of a search. */
export function Count({ of, what }: { of: Search; what: keyof Work }): JSX.Element {
  return counted(useAnswer("work", { search: of })?.[what]);
}

/** The nodes of a search's full tree. */
export function FullSize({ of }: { of: Search }): JSX.Element {
  return counted(useAnswer("fullSize", { search: of }));
}

const METHODS = ["Any n squares", "One queen a row", "Permutations", "Backtracking"];

/** The work of each method on eight queens, as bars on a scale of digits. */
export function CostBars(): JSX.Element {
  const row: string[] = useAnswer("queensWork", {})?.at(-1)?.work ?? [];
  const digits = (text = "1"): number => Math.log10(Number(text.replaceAll(",", "")));
  return (
    <figure class="bars">
      {METHODS.map((method, place) => (
        <div key={method}>
          <span>{method.replace(" n ", " 8 ")}</span>
          <span class="length" style={{ width: `${(100 * digits(row[place])) / digits(row[0])}%` }}>
            {row[place]}
          </span>
        </div>
      ))}
      <figcaption>
        Boards to look at for eight queens and, in the last row, single squares. The scale is
        logarithmic, so ten times as many adds the same length to a bar.
      </figcaption>
    </figure>
  );
}

export function CostTable(): JSX.Element {
  const rows = useAnswer("queensWork", {}) ?? [];
  const headings = [
    "n",
    "Any n squares",
    "One queen a row",
    "One a row and column",
    "Squares tried",
    "Boards found",
  ];
  return (
    <table class="costs">
      <caption>
        The work of finding every solution. Brute force tests whole boards, while backtracking tests
        single squares, each of which costs less than a board.
      </caption>
      <thead>
        <tr>
          <td />
          <th scope="colgroup" colSpan={3}>
            Brute force: whole boards
          </th>
          <th scope="colgroup" colSpan={2}>
            Backtracking
          </th>
        </tr>
        <tr>
          {headings.map((heading) => (
            <th key={heading} scope="col">
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.slice(3).map(({ n, work, solutions }) => (
          <tr key={n}>
            <th scope="row">{n}</th>
            {[...work, solutions].map((cell) => (
              <td key={cell}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
