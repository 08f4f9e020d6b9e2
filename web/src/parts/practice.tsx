// Practice: problems to solve by hand, or with a program of one's own.

import type { JSX } from "preact";
import { useAnswer } from "../engine/engine";
import type { Exercise } from "../engine/protocol";
import { writeLink } from "../link";
import { useStored } from "../store";
import { Picture } from "../widgets";
import { Answer } from "./answer";
import { Clearable } from "./clearable";

const JUDGING = `lopper judge n-queens
lopper judge n-queens queens.py
lopper judge grid-paths -- ./paths`;

const WATCHING =
  "python -m pylopper watch queens.py -o calls.html --call 'Solution().solveNQueens(4)'";

function Hint({ name, number, text }: { name: string; number: number; text: string }): JSX.Element {
  const [isOpen, setOpen] = useStored(name, false);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Hint {number}</summary>
      <p>{text}</p>
    </details>
  );
}

function Card({
  exercise: { title, judged, statement, search, data, form, count, hints },
}: {
  exercise: Exercise;
}): JSX.Element {
  // Only the first picture is wanted, so next to nothing is searched.
  const start = { ...search, limit: "1" };
  const frame = useAnswer("frame", { search: start, step: 0, folds: [], turn: false, room: null });
  return (
    <section class="question card">
      <div>
        <h2>{title}</h2>
        <p>{statement}</p>
        {hints.map((hint, place) => (
          <Hint
            key={hint}
            name={`practice:${title}:hint ${place + 1}`}
            number={place + 1}
            text={hint}
          />
        ))}
        <Answer
          name={`practice:${title}:solution`}
          search={search}
          task="solution"
          label="Your solution"
          form={form}
          rows={3}
        />
        <Answer
          name={`practice:${title}:count`}
          search={search}
          task="count"
          label={count}
          form="This one needs a program. Give a whole number, as in 1250."
        />
        <p class="small">
          To have a program judged, begin with <code>lopper judge {judged}</code>.
        </p>
      </div>
      <div>
        {frame && (
          <Picture drawing={{ ...frame.picture, description: `${title}: its text follows` }} />
        )}
        <p class="label">As text</p>
        <pre class="model">{data}</pre>
        <a href={writeLink({ search, step: 0 })}>Watch the engine solve it</a>
      </div>
    </section>
  );
}

export function Practice(): JSX.Element {
  const exercises = useAnswer("exercises", {});
  return (
    <div class="prose">
      <h1>Practice</h1>
      <p>
        Solve each by hand, or write a program in any language, and paste what you find. Any right
        answer is accepted, and a wrong one is told where it first fails. Rows and columns count
        from 1.
      </p>
      <details class="card">
        <summary>Have your own program judged, and watch it run</summary>
        <p>
          The command <code>lopper judge</code> runs your program on many tests. It takes a Python
          file with <code>class Solution</code>, as on LeetCode, or any command that reads and
          prints, as on CSES. With neither, it prints the exercise.
        </p>
        <pre class="listing">{JUDGING}</pre>
        <p>
          If your program is wrong, you get the smallest failing input that was found, and a command
          that records your own calls on it. Open that recording to step through them beside your
          code. It points at a choice that is never undone, a list that is saved without a copy, and
          a state that is searched again.
        </p>
        <pre class="listing">{WATCHING}</pre>
        <p>
          Both commands come with the Python package pylopper. Both run your code as you, with no
          sandbox, so give them only code that you trust.
        </p>
      </details>
      <Clearable name="practice">
        {exercises?.map((exercise) => (
          <Card key={exercise.title} exercise={exercise} />
        ))}
      </Clearable>
    </div>
  );
}
