// Seeded questions laid out for paper, and their key.

import type { JSX } from "preact";
import { useAnswer } from "../engine/engine";
import type { Alternative } from "../engine/protocol";
import { Picture } from "../widgets";

function Item({ seed }: { seed: number }): JSX.Element {
  const { prompt, picture, reply } = useAnswer("seededQuestion", { seed }) ?? {};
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
            <div class={`blank ${reply?.task}`} />
          )}
        </div>
        {picture && <Picture drawing={picture} />}
      </div>
    </li>
  );
}

function Key({ seed }: { seed: number }): JSX.Element {
  const reply = useAnswer("seededQuestion", { seed })?.reply;
  if (!Array.isArray(reply)) {
    const remark =
      reply?.task === "solution" && reply.key !== "none" ? " Others may be right too." : "";
    return <li>{reply && `${reply.key.replaceAll("\n", "; ")}.${remark}`}</li>;
  }
  const place = reply.findIndex(({ right }) => right);
  const { text, reason } = reply[place] as Alternative;
  return (
    <li>
      ({String.fromCharCode(97 + place)}) {text}. {reason}
    </li>
  );
}

export function Worksheet({ first, count }: { first: number; count: number }): JSX.Element {
  const seeds = Array.from({ length: count }, (_, place) => first + place);
  return (
    <div class="worksheet">
      <section class="sheet card">
        <h2>Backtracking: worksheet {first}</h2>
        <p class="name">Name</p>
        <ol>
          {seeds.map((seed) => (
            <Item key={seed} seed={seed} />
          ))}
        </ol>
      </section>
      <section class="sheet card key-sheet">
        <h2>Key to worksheet {first}</h2>
        <ol>
          {seeds.map((seed) => (
            <Key key={seed} seed={seed} />
          ))}
        </ol>
      </section>
    </div>
  );
}
