// A problem's own fields: its size, weights, board or file.

import type { JSX } from "preact";
import type { Fault } from "../engine/engine";
import type { Field, Form, Search, Span } from "../engine/protocol";
import { Button, Disclosure } from "../widgets";
import { FieldControl } from "./controls";
import { cleared, Squares } from "./squares";

interface FieldsProps {
  form: Form;
  search: Search;
  fault?: Fault;
  /** The parts to mark in a field. */
  spansOf: (field: string) => Span[] | undefined;
  onChange: (changes: Search) => void;
}

export function Fields({ form, search, fault, spansOf, onChange }: FieldsProps): JSX.Element {
  const { problem, fields, board } = form;
  const isBoard = ({ name }: Field): boolean => name === board?.textField;
  const rare = fields.filter(({ isRare }) => isRare);
  // The rare fields unfold for a link that has one, and for a message that sends the reader to one.
  const isWanted = ({ name }: Field): boolean => !!search[name] || name === fault?.field;
  const needsRare = rare.some(isWanted) || !!fault?.message.includes("“");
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
      spans={spansOf(field.name)}
      onChange={(value) => change(field, value)}
    />
  );
  return (
    <>
      {fields.filter((field) => !isBoard(field) && !field.isRare).map(control)}
      {rare.length > 0 && (
        <Disclosure key={problem} summary="More input" opensIf={needsRare}>
          {rare.map(control)}
        </Disclosure>
      )}
      {board && (
        <Disclosure
          summary={`Blocks and given ${board.piece.name}s`}
          opensIf={fields.filter(isBoard).some(isWanted)}
        >
          <Squares board={board} search={search} onChange={onChange} />
          <Button onClick={() => onChange(cleared(board, search, form.example))}>
            Clear the board
          </Button>
          {fields.filter(isBoard).map(control)}
        </Disclosure>
      )}
    </>
  );
}
