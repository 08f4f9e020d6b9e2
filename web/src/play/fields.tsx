// A problem's own fields: its size, weights, board or file.

import type { JSX } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import type { Fault } from "../engine/engine";
import type { Field, Form, Search } from "../engine/protocol";
import { Button, grouped, Notice } from "../widgets";

/** Past this many rows, squares would be too small to click. */
const MOST_CLICKABLE = 10;

/** A longer text is folded away, as the browser would go through all of it for every frame. */
const MOST_LINES = 5000;

const SQUARES = { ".": "free", "*": "blocked", Q: "a given queen" } as const;
type Square = keyof typeof SQUARES;

export type Change = (changes: Search) => void;

interface FieldsProps {
  form: Form;
  search: Search;
  fault?: Fault;
  onChange: Change;
}

export function Fields({ form, search, fault, onChange }: FieldsProps): JSX.Element {
  const board = form.fields.find(({ kind }) => kind === "board");
  const rare = form.fields.filter(({ isRare }) => isRare);
  // It opens for a link that has one, and does not shut when the last is emptied.
  const used = useRef(new Set<string>()).current;
  if (rare.some(({ name }) => search[name] || name === fault?.field)) used.add(form.problem);
  // A message that names a flag sends the reader to the field of that name.
  if (fault?.message.includes(" --")) used.add(form.problem);
  const wasUsed = used.has(form.problem);
  const input = (field: Field): JSX.Element => (
    <Input
      key={field.name}
      field={field}
      value={search[field.name] ?? ""}
      fault={fault?.field === field.name ? fault : undefined}
      // A board sets N by itself.
      onChange={(value) =>
        onChange({ ...(field === board && value.trim() ? { n: "" } : {}), [field.name]: value })
      }
    />
  );
  return (
    <>
      {form.fields.filter((field) => field !== board && !field.isRare).map(input)}
      {rare.length > 0 && (
        <details key={form.problem} open={wasUsed || undefined}>
          <summary>More input</summary>
          {rare.map(input)}
        </details>
      )}
      {board && (
        <details open={!!search.text || undefined}>
          <summary>Blocks and given queens</summary>
          <Squares search={search} onChange={onChange} />
          {input(board)}
        </details>
      )}
    </>
  );
}

interface InputProps {
  field: Omit<Field, "example" | "isRare" | "choices"> & Partial<Field>;
  value: string;
  fault?: Fault;
  onChange: (value: string) => void;
}

export function Input({ field, value, fault, onChange }: InputProps): JSX.Element {
  const { kind, label, choices = [] } = field;
  const id = useId();
  const [isWanted, setWanted] = useState(false);
  if (kind === "switch") {
    return (
      <Switch
        label={label}
        isOn={value === "yes"}
        onChange={(isOn) => onChange(isOn ? "yes" : "")}
      />
    );
  }
  const common = {
    id,
    value,
    spellcheck: false,
    autocapitalize: "off" as const,
    "aria-invalid": !!fault,
    "aria-describedby": fault ? `${id}-fault` : undefined,
    onInput: (event: Event): void => onChange((event.target as HTMLInputElement).value),
  };
  const lines = value.split("\n").length;
  const isFolded = lines > MOST_LINES && !isWanted;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {isFolded ? (
        <Button onClick={() => setWanted(true)}>{`Edit ${grouped(lines)} lines`}</Button>
      ) : kind === "choice" ? (
        <select {...common}>
          <option value="">as the text shows</option>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : kind === "text" || kind === "board" ? (
        <textarea {...common} rows={Math.min(9, Math.max(3, lines))} />
      ) : (
        <input {...common} type="text" autocomplete="off" />
      )}
      <div id={`${id}-fault`}>{fault && <Notice>{fault.message}</Notice>}</div>
    </div>
  );
}

interface SwitchProps {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={isOn}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** A board to click, beside its text. It shows only while that text is plain rows of squares. */
function Squares({
  search: { n, text },
  onChange,
}: Pick<FieldsProps, "search" | "onChange">): JSX.Element | null {
  const size = text?.trim() ? text.trim().split("\n").length : Number(n);
  if (!(Number.isInteger(size) && size >= 1 && size <= MOST_CLICKABLE)) return null;
  const squares = [
    ...(text?.trim() ? text.replace(/\s/g, "") : ".".repeat(size * size)),
  ] as Square[];
  if (squares.length !== size * size || squares.some((square) => !(square in SQUARES))) return null;
  const change = (place: number): void => {
    const next = squares.with(
      place,
      ({ ".": "*", "*": "Q", Q: "." } as const)[squares[place] as Square],
    );
    const rows = Array.from({ length: size }, (_, row) =>
      next.slice(row * size, (row + 1) * size).join(""),
    );
    onChange({ n: `${size}`, text: next.every((square) => square === ".") ? "" : rows.join("\n") });
  };
  return (
    <div class="squares" style={{ gridTemplateColumns: `repeat(${size}, 1fr)` }}>
      {squares.map((square, place) => (
        <button
          key={place}
          type="button"
          data-square={square}
          aria-label={`Row ${Math.floor(place / size) + 1}, column ${(place % size) + 1}: ${SQUARES[square]}`}
          onClick={() => change(place)}
        >
          {square === "Q" ? "♛" : ""}
        </button>
      ))}
    </div>
  );
}
