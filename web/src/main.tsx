// The page: five parts, chosen by the address. A part that has been seen stays, with what was typed.

import { type JSX, render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { compiled } from "./engine/engine";
import type { Search } from "./engine/protocol";
import { writeLink } from "./link";
import { Check } from "./parts/check";
import { Learn } from "./parts/learn";
import { Play } from "./parts/play";
import { Practice } from "./parts/practice";
import { Recorded } from "./parts/recorded";
import { Watch } from "./parts/watch";
import type { Visit } from "./play/desk";
import { ThemeContext, useTheme } from "./theme";
import { Icon, IconButton, Notice } from "./widgets";

const PARTS = ["Learn", "Watch", "Play", "Check", "Practice"] as const;
type Part = (typeof PARTS)[number];

interface Route {
  part: Part;
  /** The last address of Play that was gone to. */
  visit?: Visit;
}

/** `lopper tree -o FILE.html` puts its search in the page. */
const OWN: Search | null = JSON.parse(document.getElementById("search")?.textContent || "null");

function ownQuery(): string | undefined {
  return OWN ? writeLink({ search: OWN, step: 0 }).split("?")[1] : undefined;
}

function readAddress(before?: Route): Route {
  const [, name = "", given] = /^#?([^?]*)(?:\?(.*))?$/s.exec(location.hash) ?? [];
  const isFirstOfPlay = !name || (!before?.visit && ["play", "solve"].includes(name));
  const query = given ?? (isFirstOfPlay ? ownQuery() : undefined);
  if (query === undefined && name !== "play" && name !== "solve") {
    return { ...before, part: PARTS.find((part) => part.toLowerCase() === name) ?? "Learn" };
  }
  const view = name === "solve" ? name : name === "embed" && query ? name : "play";
  return { part: "Play", visit: { view, query, state: history.state } };
}

function App(): JSX.Element {
  const [{ part, visit }, setRoute] = useState(() => readAddress());
  const isEmbedded = part === "Play" && visit?.view === "embed";
  const [theme, toggleTheme] = useTheme();
  const [isBroken, setBroken] = useState(false);
  const main = useRef<HTMLElement>(null);
  const seen = useRef(new Set<Part>()).current.add(part);
  useLayoutEffect(() => {
    compiled.catch(() => setBroken(true));
    addEventListener("popstate", () => {
      setRoute(readAddress);
      main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    });
  }, []);
  useEffect(() => {
    document.title = `${part} · Backtracking · lopper`;
  }, [part]);

  const contents: Record<Part, JSX.Element> = {
    Learn: <Learn />,
    Watch: <Watch isShowing={part === "Watch"} />,
    Play: <Play visit={visit} isShowing={part === "Play"} isEmbedded={isEmbedded} />,
    Check: <Check />,
    Practice: <Practice />,
  };
  return (
    <ThemeContext.Provider value={theme}>
      {!isEmbedded && (
        <header class="top">
          <span class="brand">
            <Icon name="logo" /> <span>lopper</span>
          </span>
          <nav aria-label="Parts of the lesson">
            {PARTS.map((name) => (
              <a
                key={name}
                href={`#${name.toLowerCase()}`}
                aria-current={name === part ? "page" : undefined}
                onClick={(event) => name === part && event.preventDefault()}
              >
                {name}
              </a>
            ))}
          </nav>
          <IconButton
            icon="theme"
            label={theme === "dark" ? "Light colours" : "Dark colours"}
            onClick={toggleTheme}
          />
        </header>
      )}
      <main ref={main} tabIndex={-1} class={isEmbedded ? "embedded" : undefined}>
        {isBroken && (
          <Notice>
            The engine could not start. It needs WebAssembly, and a browser from 2023 or later.
          </Notice>
        )}
        {PARTS.map((name) => (
          <div key={name} data-part={name} hidden={name !== part}>
            {seen.has(name) && contents[name]}
          </div>
        ))}
      </main>
    </ThemeContext.Provider>
  );
}

render(
  OWN?.problem === "replay" ? <Recorded search={OWN} /> : <App />,
  document.getElementById("app") as HTMLElement,
);
