// A problem's own fields: its size, weights, board or file.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Fault } from "../engine/engine";
import type { Field, Form, Search } from "../engine/protocol";
import { FieldControl } from "./controls";
import { Squares } from "./squares";

interface FieldsProps {
  form: Form;
  search: Search;
  fault?: Fault;
  onChange: (changes: Search) => void;
}

export function Fields({ form, search, fault, onChange }: FieldsProps): JSX.Element {
  const { problem, fields, board } = form;
  const isBoard = ({ name }: Field): boolean => name === board?.textField;
  const rare = fields.filter(({ isRare }) => isRare);
  // The rare fields unfold for a link that has one, and stay so when the last is emptied.
  const unfolded = useRef(new Set<string>()).current;
  if (rare.some(({ name }) => search[name] || name === fault?.field)) unfolded.add(problem);
  // A message that names a flag sends the reader to the field of that name.
  if (fault?.message.includes(" --")) unfolded.add(problem);
  const change = (field: Field, value: string): void => {
    // The text of a board gives its size.
    const size = board && isBoard(field) && value.trim() ? { [board.sizeField]: "" } : {};
    onChange({ ...size, [field.name]: value });
  };
  const control = (field: Field): JSX.Element => (
    <FieldControl
      key={field.name}
      field={field}
      value={search[field.name]}
      fault={fault?.field === field.name ? fault : undefined}
      onChange={(value) => change(field, value)}
    />
  );
  return (
    <>
      {fields.filter((field) => !isBoard(field) && !field.isRare).map(control)}
      {rare.length > 0 && (
        <details key={problem} open={unfolded.has(problem) || undefined}>
          <summary>More input</summary>
          {rare.map(control)}
        </details>
      )}
      {board && (
        <details open={!!search[board.textField] || undefined}>
          <summary>{`Blocks and given ${board.piece.name}s`}</summary>
          <Squares board={board} search={search} onChange={onChange} />
          {fields.filter(isBoard).map(control)}
        </details>
      )}
    </>
  );
}
