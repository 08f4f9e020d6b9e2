// A written answer, which the engine marks. The mark is worked out from the text, so it is never stale.

import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { useAnswer, useReply } from "../engine/engine";
import type { Search, Task } from "../engine/protocol";
import { useStored } from "../store";
import { TextBox } from "../textbox";
import { Button, Mark, Notice } from "../widgets";

interface AnswerProps {
  /** What it is stored as. */
  name: string;
  search: Search;
  task: Task;
  label: string;
  /** How to write it. */
  form: string;
  rows?: number;
}

export function Answer({ name, search, task, label, form, rows }: AnswerProps): JSX.Element {
  const id = useId();
  const [text, setText] = useStored(`${name}:text`, "");
  const [isMarked, setMarked] = useStored(`${name}:marked`, false);
  const [isRevealed, setRevealed] = useStored(`${name}:revealed`, false);
  const isEmpty = !text.trim();
  const { value, fault } = useReply(
    "mark",
    isMarked && !isEmpty ? { search, task, text } : undefined,
  );
  const key = useAnswer("key", isRevealed ? { search, task } : undefined);
  const mark = (event: Event): void => {
    event.preventDefault();
    setMarked(true);
  };
  const edit = (text: string): void => {
    setText(text);
    setMarked(false);
  };
  return (
    <form class="reply" onSubmit={mark}>
      <label for={id}>{label}</label>
      <p id={`${id}-form`} class="about">
        {form}
      </p>
      <TextBox
        id={id}
        aria-describedby={`${id}-form`}
        aria-invalid={!!fault}
        value={text}
        rows={rows}
        spans={fault?.spans}
        onChange={edit}
      />
      {isMarked && (isEmpty || fault) && (
        <Notice>{fault?.message ?? "Write an answer first."}</Notice>
      )}
      <Mark verdict={value} />
      <div class="row">
        <button type="submit" class="primary">
          Mark it
        </button>
        <Button onClick={() => setRevealed(!isRevealed)}>
          {isRevealed ? "Hide the answer" : "Show an answer"}
        </Button>
      </div>
      <div role="status">{key && <pre class="model">{key}</pre>}</div>
    </form>
  );
}
