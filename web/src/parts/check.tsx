// Check: fixed questions, endless seeded ones, and worksheets.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../engine/engine";
import type { Alternative, Question } from "../engine/protocol";
import { Input } from "../play/controls";
import { Button, Mark, Notice, Picture } from "../widgets";
import { Answer } from "./answer";
import { Worksheet } from "./worksheet";

const MOST_SEED = 1_000_000_000;
const MOST_QUESTIONS = 100;

function Alternatives({ alternatives }: { alternatives: Alternative[] }): JSX.Element {
  const [picked, setPicked] = useState<Alternative>();
  return (
    <>
      <div class="alternatives">
        {alternatives.map((alternative) => (
          <Button
            key={alternative.text}
            pressed={alternative === picked}
            onClick={() => setPicked(alternative)}
          >
            {alternative.text}
          </Button>
        ))}
      </div>
      <Mark verdict={picked} />
    </>
  );
}

function Card({
  question: { prompt, picture, reply },
  name,
}: {
  question: Question;
  name: string;
}): JSX.Element {
  return (
    <div class="question card">
      <div>
        <h3>{name}</h3>
        <p>{prompt}</p>
        {Array.isArray(reply) ? (
          <Alternatives alternatives={reply} />
        ) : (
          <Answer
            search={reply.search}
            task={reply.task}
            label="Your answer"
            rows={reply.task === "trace" ? 6 : 1}
          />
        )}
      </div>
      {picture && <Picture drawing={picture} />}
    </div>
  );
}

/** A field for a whole number, its value while it is one, and a way to set it. */
function useNumber(
  label: string,
  first: number,
  most: number,
): [JSX.Element, number | undefined, (value: number) => void] {
  const [text, setText] = useState(`${first}`);
  const isSound = /^\d+$/.test(text.trim()) && Number(text) >= 1 && Number(text) <= most;
  const field = (
    <div>
      <Input label={label} value={text} onChange={setText} />
      {!isSound && <Notice>Expected a whole number from 1 to {most.toLocaleString("en")}.</Notice>}
    </div>
  );
  return [field, isSound ? Number(text) : undefined, (value) => setText(`${value}`)];
}

function Seeded({ seed }: { seed: number }): JSX.Element {
  const question = useAnswer("seededQuestion", { seed });
  return question ? (
    <Card key={seed} question={question} name={`Seed ${seed}`} />
  ) : (
    <div class="question card" />
  );
}

export function Check(): JSX.Element {
  const fixed = useAnswer("fixedQuestions", {});
  const [seedField, seed, setSeed] = useNumber("Seed", 8, MOST_SEED);
  const [firstField, first] = useNumber("First seed", 1, MOST_SEED);
  const [countField, count] = useNumber("Questions", 8, MOST_QUESTIONS);
  const [hasSheet, setHasSheet] = useState(false);
  return (
    <div class="prose">
      <div class={hasSheet ? "not-printed" : undefined}>
        <h1>Check</h1>
        <p>Pick an answer, and see why it is right or wrong.</p>
        <h2>The ideas</h2>
        {fixed?.map((question, place) => (
          <Card key={question.prompt} question={question} name={`Question ${place + 1}`} />
        ))}
        <section id="endless">
          <h2>As many more as you like</h2>
          <p>
            The engine makes these from a seed, runs them, and marks your answer. A seed gives
            everyone the same question.
          </p>
          <div class="row fields">
            {seedField}
            <Button primary onClick={() => setSeed(((seed ?? 0) % MOST_SEED) + 1)}>
              Next question
            </Button>
          </div>
          {seed && <Seeded seed={seed} />}
        </section>
        <h2>A worksheet to print</h2>
        <p>The key comes on a page of its own. Another first seed gives another sheet.</p>
        <div class="row fields">
          {firstField}
          {countField}
          <Button primary onClick={() => (hasSheet ? print() : setHasSheet(true))}>
            {hasSheet ? "Print it" : "Make the worksheet"}
          </Button>
        </div>
      </div>
      {hasSheet && first && count && <Worksheet first={first} count={count} />}
    </div>
  );
}
