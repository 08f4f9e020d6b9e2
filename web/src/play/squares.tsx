// A board to click, above its text. A click makes a square blocked, then taken, then free again.

import type { JSX } from "preact";
import type { Board, Search } from "../engine/protocol";

/** Past this many rows, squares would be too small to click. */
const MOST_CLICKABLE = 10;

const FREE = ".";
const BLOCKED = "*";

interface SquaresProps {
  board: Board;
  search: Search;
  onChange: (changes: Search) => void;
}

/** The changes that empty a board, and keep its size. */
export function cleared({ textField, sizeField }: Board, search: Search, example: Search): Search {
  const rows = search[textField]?.split("\n").filter((row) => row.trim()).length;
  return { [sizeField]: `${search[sizeField] || rows || example[sizeField]}`, [textField]: "" };
}

/** It shows only while the board's text is plain rows of squares. */
export function Squares({
  board: { textField, sizeField, piece },
  search,
  onChange,
}: SquaresProps): JSX.Element | null {
  const signs = [FREE, BLOCKED, piece.letter];
  const meanings = ["free", "blocked", `a given ${piece.name}`];
  const text = search[textField]?.trim();
  const size = text ? text.split("\n").length : Number(search[sizeField]);
  if (!(Number.isInteger(size) && size >= 1 && size <= MOST_CLICKABLE)) return null;
  const squares = [...(text ? text.replace(/\s/g, "") : FREE.repeat(size * size))];
  if (squares.length !== size * size || !squares.every((it) => signs.includes(it))) return null;
  const change = (square: string, place: number): void => {
    const next = squares.with(place, signs[signs.indexOf(square) + 1] ?? FREE);
    const rows = Array.from({ length: size }, (_, row) =>
      next.slice(row * size, (row + 1) * size).join(""),
    );
    const isEmpty = next.every((square) => square === FREE);
    onChange({ [sizeField]: `${size}`, [textField]: isEmpty ? "" : rows.join("\n") });
  };
  return (
    <>
      <p class="about">{`Click a square once to block it, and twice to give it a ${piece.name}.`}</p>
      <div class="squares" style={{ "--size": size }}>
        {squares.map((square, place) => (
          <button
            key={place}
            type="button"
            data-square={square}
            aria-label={`Row ${Math.floor(place / size) + 1}, column ${(place % size) + 1}: ${meanings[signs.indexOf(square)]}`}
            onClick={() => change(square, place)}
          >
            {square === piece.letter ? piece.symbol : ""}
          </button>
        ))}
      </div>
    </>
  );
}
