// Practice: problems to solve by hand, or with a program of one's own.

import type { JSX } from "preact";
import { useAnswer } from "../engine/engine";
import type { Exercise } from "../engine/protocol";
import { writeLink } from "../link";
import { useStored } from "../store";
import { Picture } from "../widgets";
import { Answer } from "./answer";
import { Clearable } from "./clearable";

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
  exercise: { title, statement, search, data, form, count, hints },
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
      <Clearable name="practice">
        {exercises?.map((exercise) => (
          <Card key={exercise.title} exercise={exercise} />
        ))}
      </Clearable>
    </div>
  );
}
