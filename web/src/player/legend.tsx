// What the shapes of a picture and a tree mean.

import type { JSX } from "preact";
import type { Piece } from "../engine/protocol";

const LEGEND = ["live", "finished", "pruned", "dead end", "answer", "folded"];
const WITH_COSTS = [
  "live",
  "finished",
  "infeasible",
  "bounded",
  "dead end",
  "earlier answer",
  "best answer",
  "folded",
];

export function Legend({
  piece,
  hasCosts,
}: {
  piece: Piece | null;
  hasCosts: boolean;
}): JSX.Element {
  return (
    <ul class="legend" aria-label="Legend">
      {piece && (
        <li>
          <span class="key piece" aria-hidden="true">
            {piece.symbol}
          </span>
          {piece.name}
        </li>
      )}
      {[...(piece ? ["attacked"] : []), ...(hasCosts ? WITH_COSTS : LEGEND)].map((name) => (
        <li key={name}>
          <span class={`key ${name.replace(" ", "-")}`} aria-hidden="true" />
          {name === "folded" ? "folded (+ nodes)" : name}
        </li>
      ))}
    </ul>
  );
}
