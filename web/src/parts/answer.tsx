// A written answer, which the engine marks.

import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { type Fault, shared } from "../engine/engine";
import type { Search, Task, Verdict } from "../engine/protocol";
import { Button, Mark, Notice } from "../widgets";

interface AnswerProps {
  search: Search;
  task: Task;
  label: string;
  rows: number;
}

export function Answer({ search, task, label, rows }: AnswerProps): JSX.Element {
  const id = useId();
  const [text, setText] = useState("");
  const [result, setResult] = useState<{ verdict?: Verdict; fault?: string; key?: string }>({});
  const mark = (event: Event): void => {
    event.preventDefault();
    if (!text.trim()) {
      setResult({ fault: "Write an answer first." });
      return;
    }
    shared.ask("mark", { search, task, text }).then(
      (verdict) => setResult({ verdict }),
      (fault: Fault) => setResult({ fault: fault.message }),
    );
  };
  const reveal = (): Promise<void> =>
    shared.ask("key", { search, task }).then((key) => setResult({ ...result, key }));
  const common = {
    id,
    value: text,
    spellcheck: false,
    onInput: (event: Event): void => setText((event.target as HTMLInputElement).value),
  };
  return (
    <form class="reply" onSubmit={mark}>
      <label for={id}>{label}</label>
      {rows > 1 ? (
        <textarea {...common} rows={rows} />
      ) : (
        <input {...common} type="text" autocomplete="off" />
      )}
      <div class="row">
        <button type="submit" class="primary">
          Mark it
        </button>
        <Button onClick={reveal}>Show an answer</Button>
      </div>
      <Mark verdict={result.verdict} />
      {result.fault && <Notice>{result.fault}</Notice>}
      <div role="status">{result.key && <pre class="model">{result.key}</pre>}</div>
    </form>
  );
}
