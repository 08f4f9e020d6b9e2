// The result of a search, in large type: its solution, its best one so far, or why there is none.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Search, Span } from "../engine/protocol";
import { Counters } from "../player/panels";
import { Button, Picture } from "../widgets";
import { AllSolutions, OneSolution } from "./solutions";
import { useSolving } from "./solving";

interface ResultProps {
  search: Search;
  /** Otherwise it is the result of the search that the player shows, and it opens folded. */
  isQuickest?: boolean;
  /** Hears of the parts of the text that rule out a solution. */
  onBlame?: (spans: Span[] | undefined) => void;
  /** Turns to the quickest search. */
  onSolve?: () => void;
}

export function Result({ search, isQuickest = false, onBlame, onSolve }: ResultProps): JSX.Element {
  const { progress, best, listed, ending, stop, again } = useSolving(search, isQuickest);
  const [isUnfolded, setUnfolded] = useState(isQuickest);
  useLayoutEffect(() => {
    onBlame?.(ending?.spans);
    return (): void => onBlame?.(undefined);
  }, [ending, onBlame]);
  const problem = search.problem ?? "";
  const isLong = ending ? ending.verdict === "stopped" : !!progress;
  const hasMore = best || listed.length > 0 || ending?.picture;
  const isRule = (line: string): boolean => /^\+[-+ ]*$/.test(line);
  const gist = listed[0]?.words ?? best?.words.filter((line) => !isRule(line)).join(" · ");
  const hasReason = ending && (isUnfolded || ending.verdict !== "solved");
  return (
    <section class={`result card ${ending?.verdict ?? "running"}`} aria-label="Result">
      <div class="banner">
        <h2 aria-live={ending ? "polite" : "off"}>
          {ending?.headline ?? progress?.headline ?? "Searching…"}
        </h2>
        <p class="gist">{!isUnfolded && gist && (listed.length > 1 ? `${gist}, …` : gist)}</p>
        {hasMore && !isQuickest && (
          <Button pressed={isUnfolded} onClick={() => setUnfolded(!isUnfolded)}>
            {ending?.picture ? "Show where" : "Show and save"}
          </Button>
        )}
      </div>
      {hasReason && <p class="reason">{ending.sentences.join(" ")}</p>}
      {(isLong || (isQuickest && !ending)) && (
        <div class="row">
          {!ending && (
            <progress
              aria-label="Share of the tree searched"
              value={progress?.fraction ?? undefined}
            />
          )}
          {progress && !ending && <Counters counts={progress.counts} />}
          {ending ? (
            <Button onClick={again}>Start again</Button>
          ) : (
            <Button onClick={stop}>Stop</Button>
          )}
          {onSolve && (
            <Button primary onClick={onSolve}>
              Solve it the quick way
            </Button>
          )}
        </div>
      )}
      {isUnfolded && (
        <>
          {ending?.picture && (
            <div class="solution">
              <Picture drawing={ending.picture} />
            </div>
          )}
          {listed.length > 0 ? (
            <AllSolutions key={listed} listed={listed} problem={problem} />
          ) : (
            best && <OneSolution solution={best} problem={problem} />
          )}
          {ending && progress && <Counters counts={progress.counts} />}
        </>
      )}
    </section>
  );
}
