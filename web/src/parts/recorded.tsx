// The page of a run that a user's own program has recorded. It has the player, and none of the lesson.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Search } from "../engine/protocol";
import { Player } from "../play/player";
import { useOwn } from "../player/run";
import { usePlayhead } from "../player/transport";
import { ThemeContext, useTheme } from "../theme";
import { Notice } from "../widgets";

export function Recorded({ search }: { search: Search }): JSX.Element {
  const [theme] = useTheme();
  const { value: run, fault } = useOwn("open", search);
  const head = usePlayhead(run?.last ?? 0, 0);
  useEffect(() => {
    if (run) document.title = `${run.title} · lopper`;
  }, [run]);
  return (
    <ThemeContext.Provider value={theme}>
      <main class="embedded">
        <div class="play">
          <h1 class="hidden">A recorded run</h1>
          <div class="player" aria-busy={!run}>
            {fault && <Notice>{fault.message}</Notice>}
            {run?.findings.map(({ line, message }) => (
              <Notice key={message}>{`Line ${line}: ${message.replaceAll("`", "")}`}</Notice>
            ))}
            {run && (
              <Player runs={[run]} head={head} isShowing nameOf={() => run.title} isRecorded />
            )}
          </div>
        </div>
      </main>
    </ThemeContext.Provider>
  );
}
