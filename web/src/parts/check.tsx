// Check: fixed questions, endless seeded ones, and worksheets.

import type { JSX } from "preact";
import { useAnswer } from "../engine/engine";
import type { Alternative, Question } from "../engine/protocol";
import { useStored } from "../store";
import { Button, Mark, Picture } from "../widgets";
import { Answer } from "./answer";
import { Clearable } from "./clearable";
import { useNumber } from "./number";
import { Worksheets } from "./worksheet";

const MOST_SEED = 1_000_000_000;

function Alternatives({
  name,
  alternatives,
}: {
  name: string;
  alternatives: Alternative[];
}): JSX.Element {
  const [picked, setPicked] = useStored(`${name}:picked`, "");
  return (
    <>
      <div class="alternatives">
        {alternatives.map(({ text }) => (
          <Button key={text} pressed={text === picked} onClick={() => setPicked(text)}>
            {text}
          </Button>
        ))}
      </div>
      <Mark verdict={alternatives.find(({ text }) => text === picked)} />
    </>
  );
}

function Card({
  question: { prompt, picture, reply },
  title,
}: {
  question: Question;
  title: string;
}): JSX.Element {
  const name = `check:${title}`;
  return (
    <div class="question card">
      <div>
        <h3>{title}</h3>
        <p>{prompt}</p>
        {Array.isArray(reply) ? (
          <Alternatives name={name} alternatives={reply} />
        ) : (
          <Answer
            name={name}
            search={reply.search}
            task={reply.task}
            label="Your answer"
            form={reply.form}
            rows={reply.task === "trace" ? 6 : undefined}
          />
        )}
      </div>
      {picture && <Picture drawing={picture} />}
    </div>
  );
}

function Endless(): JSX.Element {
  const [field, seed, setSeed] = useNumber("check:seed", "Seed", 8, MOST_SEED);
  const question = useAnswer("seededQuestion", seed ? { seed } : undefined);
  return (
    <section id="endless">
      <h2>As many more as you like</h2>
      <p>
        The engine makes these from a seed, runs them, and marks your answer. A seed gives everyone
        the same question.
      </p>
      <div class="row fields">
        {field}
        <Button primary onClick={() => setSeed(((seed ?? 0) % MOST_SEED) + 1)}>
          Next question
        </Button>
      </div>
      {question ? (
        <Card key={seed} question={question} title={`Seed ${seed}`} />
      ) : (
        seed && <div class="question card" />
      )}
    </section>
  );
}

export function Check(): JSX.Element {
  const fixed = useAnswer("fixedQuestions", {});
  return (
    <div class="prose check">
      <div class="questions">
        <h1>Check</h1>
        <p>Pick an answer, and see why it is right or wrong.</p>
        <h2>The ideas</h2>
        <Clearable name="check">
          {fixed?.map((question, place) => (
            <Card key={question.prompt} question={question} title={`Question ${place + 1}`} />
          ))}
          <Endless />
        </Clearable>
      </div>
      <Worksheets />
    </div>
  );
}
