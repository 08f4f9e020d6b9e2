// Worksheets for a class, laid out for paper, and their keys.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Engine } from "../engine/engine";
import type { Alternative, Question } from "../engine/protocol";
import { Select } from "../play/controls";
import { Button, grouped, Notice, Picture } from "../widgets";
import { useNumber } from "./number";

const MOST_NUMBER = 1_000_000_000;
const MOST_SHEETS = 500;
const MOST_QUESTIONS = 100;

/** More questions than this in all would take a browser minutes to lay out. */
const MOST_IN_ALL = 5000;

/** The lines to write on. A trace has room for its longest, so that the room gives nothing away. */
const LINES = { trace: 27, order: 2, solution: 2, count: 1 };

const PRINTS = { both: "Sheets, then keys", sheets: "Only the sheets", keys: "Only the keys" };

interface Sheet {
  number: number;
  questions: Question[];
}

function Item({ prompt, picture, reply }: Question): JSX.Element {
  return (
    <li>
      <div class="question">
        <div>
          <p>{prompt}</p>
          {Array.isArray(reply) ? (
            <ol type="a">
              {reply.map(({ text }) => (
                <li key={text}>{text}</li>
              ))}
            </ol>
          ) : (
            <p class="about">{reply.form}</p>
          )}
        </div>
        {picture && <Picture drawing={picture} />}
      </div>
      {!Array.isArray(reply) && (
        <div class={`blank ${reply.task}`}>
          {Array.from({ length: LINES[reply.task] }, (_, line) => (
            <div key={line}>{reply.task === "trace" && line + 1}</div>
          ))}
        </div>
      )}
    </li>
  );
}

function Key({ reply }: Question): JSX.Element {
  if (!Array.isArray(reply)) {
    const remark =
      reply.task === "solution" && reply.key !== "none" ? " Others may be right too." : "";
    return <li>{`${reply.key.replaceAll("\n", "; ").replace(/^\[(.*)\]$/, "$1")}.${remark}`}</li>;
  }
  const place = reply.findIndex(({ right }) => right);
  const { text, reason } = reply[place] as Alternative;
  return (
    <li>
      ({String.fromCharCode(97 + place)}) {text}. {reason}
    </li>
  );
}

function Sheets({
  first,
  count,
  questions,
}: Record<"first" | "count" | "questions", number>): JSX.Element {
  const [made, setMade] = useState(0);
  const [sheets, setSheets] = useState<Sheet[]>();
  const [prints, setPrints] = useState("both");
  useLayoutEffect(() => {
    const engine = new Engine();
    const make = async (_: unknown, place: number): Promise<Sheet> => {
      const number = first + place;
      const own = await engine.ask("worksheet", { number, questions });
      setMade(place + 1);
      return { number, questions: own };
    };
    Promise.all(Array.from({ length: count }, make)).then(setSheets);
    return (): void => engine.close();
  }, [first, count, questions]);
  if (!sheets) return <p role="status">{`Made ${made} of ${count} sheets.`}</p>;
  return (
    <>
      <div class="row fields not-printed">
        <div>
          <Select label="What to print" options={PRINTS} value={prints} onChange={setPrints} />
        </div>
        <Button primary onClick={() => print()}>
          Print
        </Button>
      </div>
      <div class="worksheets">
        {prints !== "keys" &&
          sheets.map(({ number, questions }) => (
            <section key={number} class="sheet card">
              <h2>Backtracking: worksheet {number}</h2>
              <p class="name">Name</p>
              <ol style={{ counterReset: `sheet ${number} list-item` }} class="numbered">
                {questions.map((question, place) => (
                  <Item key={place} {...question} />
                ))}
              </ol>
            </section>
          ))}
        {prints !== "sheets" && (
          <div class="answer-keys">
            {sheets.map(({ number, questions }) => (
              <section key={number} class="sheet card key-sheet">
                <h2>Key to worksheet {number}</h2>
                <ol>
                  {questions.map((question, place) => (
                    <Key key={place} {...question} />
                  ))}
                </ol>
              </section>
            ))}
          </div>
        )}
      </div>
    </>
  );
}

export function Worksheets(): JSX.Element {
  const [firstField, first] = useNumber("worksheet:first", "First sheet", 1, MOST_NUMBER);
  const [countField, count] = useNumber("worksheet:count", "Sheets", 1, MOST_SHEETS);
  const [questionsField, questions] = useNumber(
    "worksheet:questions",
    "Questions",
    8,
    MOST_QUESTIONS,
  );
  const [asked, setAsked] = useState<string>();
  const wanted = `${first} ${count} ${questions}`;
  const isTooMany = (count ?? 0) * (questions ?? 0) > MOST_IN_ALL;
  return (
    <>
      <div class="not-printed">
        <h2>Worksheets to print</h2>
        <p>
          Each sheet has questions of its own, and its key is printed apart. A sheet's number always
          gives the same sheet.
        </p>
        <div class="row fields">
          {firstField}
          {countField}
          {questionsField}
          <Button primary={asked !== wanted} onClick={() => setAsked(wanted)}>
            Make the worksheets
          </Button>
        </div>
        {isTooMany && (
          <Notice>
            That is more than {grouped(MOST_IN_ALL)} questions. Print the sheets in several goes.
          </Notice>
        )}
      </div>
      {asked === wanted && first && count && questions && !isTooMany && (
        <Sheets key={wanted} first={first} count={count} questions={questions} />
      )}
    </>
  );
}
