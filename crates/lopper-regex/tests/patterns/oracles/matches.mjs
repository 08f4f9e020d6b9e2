// For each case on standard input: the bytes of each group of each match, or null for a fault.

import { readFileSync } from "node:fs";

function matches(pattern, flags, text) {
  // The middle of a surrogate pair counts as two bytes into it.
  const bytes = (at) => Buffer.byteLength(text.slice(0, at)) - (text.slice(0, at).isWellFormed() ? 0 : 1);
  try {
    const found = [...text.matchAll(new RegExp(pattern, `${flags}gd`))];
    return found.map(({ indices }) => indices.map((span) => span?.map(bytes) ?? null));
  } catch {
    return null;
  }
}

const lines = readFileSync(0, "utf8").trim().split("\n");
const fields = (line) => line.split(",").map((field) => Buffer.from(field, "hex").toString());
console.log(lines.map((line) => JSON.stringify(matches(...fields(line)))).join("\n"));
