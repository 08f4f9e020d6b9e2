// The lesson's chapter on constraint satisfaction, which follows Russell and Norvig.

import type { JSX } from "preact";
import type { Search } from "../engine/protocol";
import { Count, Figure } from "./figure";

const BORDERS = `for r in [WA, NT, Q, NSW, V]: SA != r
WA != NT
NT != Q
Q != NSW
NSW != V`;

const MAP = `WA, NT, Q, NSW, V, SA, T in {red, green, blue}\n${BORDERS}`;

const QUEENS = `q[1..8] in 1..8
for i in 1..8, j in i+1..8: q[i] != q[j] and abs(q[i] - q[j]) != j - i`;

const TRAP = `A, B, C, D in {red, green}
A != D
B != C
D = red`;

function model(text: string, heuristics: string, assign?: string): Search {
  return { problem: "constraints", text, heuristics, ...(assign && { assign }) };
}

const METHODS: [string, string][] = [
  ["Backtracking", "none"],
  ["Forward checking", "forward"],
  ["Forward checking and minimum remaining values", "forward,fewest"],
  ["AC-3", "arcs"],
];

export function Constraints(): JSX.Element {
  return (
    <>
      <h2>Any problem, as constraints</h2>
      <p>
        So far each problem has had a program of its own. But many have the same form. A{" "}
        <dfn>constraint satisfaction problem</dfn> has some <dfn>variables</dfn>, a{" "}
        <dfn>domain</dfn> of values for each, and <dfn>constraints</dfn> that say which values go
        together. Write those down, and one search solves them all. This model colours the map of
        Australia so that neighbours differ:
      </p>
      <pre class="listing">{MAP}</pre>
      <p>
        Its <dfn>constraint graph</dfn> has a node for each variable, and a line between two that
        share a constraint. Plain backtracking assigns the variables in turn, and prunes a value
        that breaks a constraint with an earlier one.
      </p>

      <h2>Looking ahead</h2>
      <p>
        That search meets a dead end only when it gets there. <dfn>Forward checking</dfn> sees it
        sooner. After each assignment, it takes the values that conflict with it out of the
        neighbours' domains. If a domain becomes empty, the search backtracks at once.
      </p>
      <Figure
        search={model(MAP, "forward", "WA=red, Q=green, V=blue")}
        panels={["picture", "tree"]}
        at={3}
        title="Forward checking"
      >
        These three colours leave none for SA. Step back to see the domains grow again.
      </Figure>
      <p>
        One step earlier, NT and SA both had only blue, and they are neighbours. Forward checking
        missed that, because neither had been assigned. The <dfn>arc</dfn> from X to Y is{" "}
        <dfn>consistent</dfn> if each value of X has a value of Y that goes with it. <dfn>AC-3</dfn>{" "}
        keeps a queue of arcs. It takes one, and removes the values of X that have no such partner.
        If X has lost any, the arcs from its other neighbours to X join the queue again.
      </p>
      <Figure
        search={model(MAP, "arcs", "WA=red, Q=green")}
        panels={["picture", "tree"]}
        at={2}
        title="Arc consistency"
      >
        AC-3 finds the dead end after only two assignments.
      </Figure>

      <h2>Choosing well, and jumping back</h2>
      <ul>
        <li>
          <strong>Minimum remaining values.</strong> Assign next the variable that has the fewest
          values left. If it must fail, it fails near the root.
        </li>
        <li>
          <strong>Degree.</strong> Among equals, take the one that has the most constraints on
          variables that are not yet assigned.
        </li>
        <li>
          <strong>Least constraining value.</strong> Try first the value that leaves the neighbours
          the most. Every variable must be assigned, but only one value has to work.
        </li>
        <li>
          <strong>Backjumping.</strong> After a dead end, go back to the last assignment that helped
          to cause it, past any that had nothing to do with it.
        </li>
      </ul>
      <Figure search={model(TRAP, "backjump")} panels={["picture", "tree"]} title="Backjumping">
        D must be red and differ from A. When D fails, the search does not try B and C again, and so
        it makes <Count of={model(TRAP, "backjump")} what="tried" /> tries in place of{" "}
        <Count of={model(TRAP, "none")} what="tried" />.
      </Figure>
      <table class="costs">
        <caption>
          The tries up to the first solution of eight queens, written as constraints. The more a
          method infers, the more time each try takes.
        </caption>
        <tbody>
          {METHODS.map(([name, heuristics]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <Count of={model(QUEENS, heuristics)} what="tried" />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
