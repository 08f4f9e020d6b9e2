// Practice: problems to solve by hand, or with a program of one's own.

import type { JSX } from "preact";
import { useAnswer } from "../engine/engine";
import type { Exercise } from "../engine/protocol";
import { writeLink } from "../link";
import { Picture } from "../widgets";
import { Answer } from "./answer";

function Card({
  exercise: { title, statement, search, data, form, hints },
}: {
  exercise: Exercise;
}): JSX.Element {
  // Only the first picture is wanted, so next to nothing is searched.
  const start = { ...search, limit: "1" };
  const frame = useAnswer("frame", { search: start, step: 0, folds: [], turn: false });
  return (
    <section class="question card">
      <div>
        <h2>{title}</h2>
        <p>{statement}</p>
        {hints.map((hint, place) => (
          <details key={hint}>
            <summary>Hint {place + 1}</summary>
            <p>{hint}</p>
          </details>
        ))}
        <Answer search={search} task="solution" label={form} rows={3} />
        <Answer
          search={search}
          task="count"
          label="With a program: how many solutions are there?"
          rows={1}
        />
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
      {exercises?.map((exercise) => (
        <Card key={exercise.title} exercise={exercise} />
      ))}
    </div>
  );
}
