const tell = (event) => console.error(JSON.stringify(event));
const queens = [];

function place(row) {
  const board = [0, 1, 2, 3].map((r) => [1, 2, 3, 4].map((c) => (queens[r] === c ? "Q" : ".")));
  tell({ call: `place(${row})`, state: { board } });
  let found = row === 4;
  if (found) tell({ solution: queens });
  for (let column = 1; column <= 4 && !found; column++) {
    if (queens.some((c, r) => c === column || Math.abs(c - column) === row - r)) {
      tell({ prune: `column ${column}`, why: "attacked" });
    } else {
      queens.push(column);
      found = place(row + 1);
      queens.pop();
    }
  }
  tell({ return: found });
  return found;
}

place(0);
