// Learn: the text of the lesson. Its figures and its numbers all come from the engine.

import type { JSX } from "preact";
import type { Search } from "../engine/protocol";
import { Constraints } from "./constraints";
import { CostBars, CostTable, Count, Figure, FullSize, queens } from "./figure";

const ALL_EIGHT = queens(8, { all: "yes" });
const TEXTBOOK = queens(4, { space: "permutations" });
const FIFO = queens(4, { space: "permutations", order: "bfs" });
const SUMS: Search = { problem: "subset-sum", weights: "11 13 24 7", target: "31", all: "yes" };
const SUM_OF_SUB: Search = {
  ...SUMS,
  weights: "5 10 12 13 15 18",
  target: "30",
  space: "sum-of-sub",
};
const SACK: Search = {
  problem: "knapsack",
  text: "4 15\n10 2\n10 4\n12 6\n18 9",
  order: "least-cost",
};
const SUDOKU: Search = { problem: "sudoku", text: "....\n.2.3\n21..\n.321" };
const PATTERN: Search = { problem: "regex", pattern: "a.*b(c|d)", text: "abdab" };
const ORDERS: Search = { problem: "permutations", n: "3", all: "yes" };

const WORDS: [string, string][] = [
  [
    "Explicit constraints",
    "Say which values each xk may take. Here: a column that is not yet used.",
  ],
  ["Implicit constraints", "Say how the values must agree. Here: no two queens on a diagonal."],
  ["Problem state", "Any node of the tree."],
  ["Solution state", "A node whose path is a whole tuple, right or wrong."],
  ["Answer state", "A solution state that also meets the implicit constraints."],
  ["Live node", "One that has been generated, and may still get children."],
  ["E-node", "The live node whose children are being generated now."],
  ["Dead node", "One that will get no more children."],
  ["Bounding function", "The test that kills a node without generating anything below it."],
  [
    "Static and dynamic trees",
    "A static tree has the same form for every instance of a size. A dynamic one depends on the data, as when a Sudoku solver picks its next square.",
  ],
];

export function Learn(): JSX.Element {
  return (
    <article class="prose">
      <header class="hero">
        <h1>Backtracking</h1>
        <p>
          Make a choice. See where it leads. If it leads nowhere, take it back. That is the whole
          method, and it solves puzzles that have billions of wrong answers.
        </p>
      </header>
      <TheIdea />
      <TheCost />
      <TheTextbook />
      <Constraints />
      <Beyond />
    </article>
  );
}

function TheIdea(): JSX.Element {
  return (
    <>
      <Figure search={queens(6)} panels={["picture", "tree"]} title="Six queens">
        Every figure here is a real search. Press play, drag the slider, or click a node.
      </Figure>

      <h2>Why brute force fails</h2>
      <p>
        A chess queen attacks along its row, its column and both its diagonals. The{" "}
        <dfn>N-Queens</dfn> puzzle asks for n queens on a board of n × n, none attacking another.
      </p>
      <p>
        We could list every board and test each one. A little thought shortens that list: a row
        cannot hold two queens, so it holds exactly one, and the same goes for a column. But even
        the shortest list grows as n!, and nearly all of it is wasted. If the first two queens
        clash, so does every board that begins with them.
      </p>
      <CostBars />

      <h2>Build a row at a time</h2>
      <p>
        So do not wait for a whole board. Put a queen in the first row, then one in the second, and
        test each as it goes down. A square that is attacked is <dfn>pruned</dfn>: it is refused,
        together with everything that could have followed it. A row with no safe square is a{" "}
        <dfn>dead end</dfn>.
      </p>

      <h2>Choose, explore, undo</h2>
      <p>
        One recursive procedure does it all. For each safe square it <strong>chooses</strong> (line
        5), <strong>explores</strong> the rest of the board by calling itself (line 6), and{" "}
        <strong>undoes</strong> the choice (line 7). After the undo the board is just as it was, so
        the loop can go on to the next square as if nothing had happened.
      </p>
      <Figure
        search={queens(4)}
        panels={["picture", "code", "stack"]}
        at={3}
        title="Four queens, line by line"
      >
        Step on to the first dead end, and watch the stack shrink.
      </Figure>
      <p>
        Nothing in the code says "go back". A call that runs out of squares simply returns, and the
        call below it on the stack still knows which square it had reached. The first solution takes{" "}
        <Count of={queens(4)} what="tried" /> tries, in which <Count of={queens(4)} what="placed" />{" "}
        queens are put down and <Count of={queens(4)} what="removed" /> are taken off again.
      </p>

      <h2>A test in constant time</h2>
      <p>
        The plain test compares the new square with each earlier queen. They clash if their columns
        are equal, or if their rows differ by as much as their columns do. That takes O(n) time.
      </p>
      <p>
        But r − c is the same all along a diagonal that falls to the right, and r + c all along one
        that rises. So three arrays can record which lines are taken, and the test is three lookups,
        O(1):
      </p>
      <p class="formula">
        <code>column[c]</code> <code>diagonal[r − c + n − 1]</code> <code>antidiagonal[r + c]</code>
      </p>
      <p>
        Choosing sets the three entries, and undoing must clear them. The search visits the same
        squares as before. Each visit just costs less.
      </p>
      <Figure
        search={queens(5, { test: "arrays" })}
        panels={["picture", "code"]}
        at={8}
        title="Five queens, with three arrays"
      >
        A 1 in an array means that its line is taken, though not by which queen. The three entries
        in frames are those of the square that is being tried.
      </Figure>
    </>
  );
}

function TheCost(): JSX.Element {
  return (
    <>
      <h2>The search tree, and what pruning saves</h2>
      <p>
        Draw a node for each square tried, under the choice that led to it, and the search becomes a
        tree. The root is the empty board, and each level is a row. Backtracking walks this tree
        depth first. It never stores it: all that it holds is the path from the root to where it
        stands.
      </p>
      <Figure search={queens(4)} panels={["tree"]} title="With pruning">
        The number over a node is its column. Nothing grows below a cross.
      </Figure>
      <Figure search={queens(4, { prune: "no" })} panels={["tree"]} title="Without pruning">
        Brute force tests only whole boards, and needs{" "}
        <Count of={queens(4, { prune: "no" })} what="tried" /> tries for the same answer.
      </Figure>

      <h2>The cost at a glance</h2>
      <p>
        The nearer to the root a node is pruned, the more is saved. For eight queens the first
        solution takes <Count of={queens(8)} what="tried" /> tries, and all{" "}
        <Count of={ALL_EIGHT} what="solutions" /> take <Count of={ALL_EIGHT} what="tried" />, out of
        a full tree of <FullSize of={ALL_EIGHT} /> nodes.
      </p>
      <CostTable />
      <p>
        Pruning does not make the problem easy: the time is still exponential, and at worst about n!
        nodes are visited. The memory is only O(n), for the board and one call for each row.
      </p>
    </>
  );
}

function TheTextbook(): JSX.Element {
  return (
    <>
      <h2>The textbook's words and trees</h2>
      <p>
        Horowitz and Sahni tell the same story in other words, and many courses follow them. A
        solution is a tuple (x1, …, xn), where xk is the column of the queen in row k. A column that
        is in use is not even tried, so the <dfn>state space tree</dfn> has a leaf for each
        permutation. For four queens it has <FullSize of={TEXTBOOK} /> nodes, numbered depth first.
      </p>
      <dl class="words">
        {WORDS.map(([word, meaning]) => (
          <div key={word}>
            <dt>{word}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <Figure search={TEXTBOOK} panels={["picture", "tree"]} title="The permutation tree">
        Only <Count of={TEXTBOOK} what="nodes" /> nodes are generated. They keep their numbers from
        the full tree, and a cross is the book's B.
      </Figure>
      <p>
        In backtracking, a new child becomes the E-node at once. In <dfn>branch and bound</dfn>, an
        E-node stays until it is dead, while its children wait as live nodes. If they wait in a
        queue, the search is breadth first. If they wait on a stack, it is D-search.
      </p>
      <Figure search={FIFO} panels={["picture", "tree", "stack"]} title="FIFO branch and bound">
        The same tree and the same answer, by a longer way.
      </Figure>
      <p>
        One problem can have more than one tree. To pick weights that sum to a target, a{" "}
        <dfn>fixed tuple</dfn> says 1 or 0 for each item in turn, and a <dfn>variable tuple</dfn>{" "}
        lists only the items taken. In both, a node is killed when its sum s is past the target, or
        the rest cannot reach it.
      </p>
      <Figure search={SUMS} panels={["picture", "tree"]} title="Sum of subsets, fixed tuples">
        In Play, set "Tree" to "variable" to see the other one.
      </Figure>
      <p>
        If the weights are positive and in ascending order, the search can look one item ahead. The
        book's procedure SumOfSub does so, and each node of its tree is a call.
      </p>
      <Figure search={SUM_OF_SUB} panels={["tree"]} at={Number.POSITIVE_INFINITY} title="SumOfSub">
        The weights are 5, 10, 12, 13, 15 and 18, and the target is 30. A node holds the sum so far,
        the next item, and the sum of the weights that are left.
      </Figure>
    </>
  );
}

function Beyond(): JSX.Element {
  return (
    <>
      <h2>Where it is used</h2>
      <p>
        Backtracking fits wherever an answer is a series of choices, and a bad start can be seen
        early.
      </p>
      <ul>
        <li>
          <strong>Sudoku.</strong> Choose a digit for a square. Prune it if its row, column or box
          has one.
        </li>
        <li>
          <strong>Crosswords.</strong> Choose a word for a slot. Prune it if it clashes with a
          letter that is already there.
        </li>
        <li>
          <strong>Timetables.</strong> Choose a time for an exam. Prune it if a student has another
          then.
        </li>
        <li>
          <strong>Regular expressions.</strong> Choose how much a repeat takes. If the rest fails to
          match, give some back.
        </li>
      </ul>
      <Figure search={SUDOKU} panels={["picture", "code"]} at={10} title="A small Sudoku">
        The same eight lines, with other candidates and another test. No digit fits this square, so
        the next step undoes one.
      </Figure>
      <Figure search={PATTERN} panels={["picture", "tree"]} title="A regular expression">
        The repeat takes all it can, and then gives back one character at a time. Crosswords and
        exam timetables are solved in the same way.
      </Figure>

      <h2>What it builds on</h2>
      <p>
        It rests on <strong>recursion</strong>, and on the <strong>stack</strong> that remembers
        each unfinished loop. Its two simplest cases are worth knowing by heart. For{" "}
        <strong>subsets</strong>, each item is taken or left. For <strong>permutations</strong>,
        each place takes any item not yet used. Most backtracking is one of these with a test added.
      </p>
      <Figure search={ORDERS} panels={["picture", "tree"]} title="The orders of three items">
        To list every solution, treat each as a dead end and go on.
      </Figure>

      <h2>What it leads to</h2>
      <ul>
        <li>
          <strong>Depth-first search</strong> is the same walk on any graph, with a mark on each
          vertex that is never undone.
        </li>
        <li>
          <strong>Ordering.</strong> Decide first whatever has the fewest options left, so that
          failures come near the root.
        </li>
        <li>
          <strong>Memoization.</strong> If two paths reach the same state, search it once. From
          there it is a short step to dynamic programming.
        </li>
        <li>
          <strong>Bounds on cost.</strong> To find the best answer, kill any node whose most hopeful
          estimate, ĉ, cannot beat one already known.
        </li>
      </ul>
      <Figure search={SACK} panels={["picture", "tree", "stack"]} title="A knapsack, by least cost">
        A cost is a value negated, and u is the cost of a load that is sure to fit.
      </Figure>
      <p class="onward">
        Next: <a href="#watch">watch it told</a>, <a href="#play">play with your own input</a>,{" "}
        <a href="#check">check what you know</a>, or <a href="#practice">practise</a>.
      </p>
    </>
  );
}
