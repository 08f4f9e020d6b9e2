// The page: five parts, chosen by the address. A part that has been seen stays, with what was typed.

import { type JSX, render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { compiled } from "./engine/engine";
import { writeLink } from "./link";
import { Check } from "./parts/check";
import { Learn } from "./parts/learn";
import { Play } from "./parts/play";
import { Practice } from "./parts/practice";
import { Watch } from "./parts/watch";
import { ThemeContext, useTheme } from "./theme";
import { Icon, IconButton, Notice } from "./widgets";

const PARTS = ["Learn", "Watch", "Play", "Check", "Practice"] as const;
type Part = (typeof PARTS)[number];

interface Route {
  part: Part;
  isEmbedded: boolean;
  link?: { query: string };
}

function readAddress(hash: string, before?: Route): Route {
  const [, name = "", query] = /^#?([^?]*)(?:\?(.*))?$/s.exec(hash) ?? [];
  const named = PARTS.find((part) => part.toLowerCase() === name) ?? "Learn";
  const link = query === undefined ? before?.link : { query };
  return {
    part: query === undefined ? named : "Play",
    isEmbedded: name === "embed" && !!query,
    link,
  };
}

/** `lopper tree -o FILE.html` puts its search in the page. */
function firstAddress(): string {
  const search = document.getElementById("search")?.textContent;
  return location.hash || (search ? writeLink({ search: JSON.parse(search), step: 0 }) : "");
}

function App(): JSX.Element {
  const [{ part, isEmbedded, link }, setRoute] = useState(() => readAddress(firstAddress()));
  const [theme, toggleTheme] = useTheme();
  const [isBroken, setBroken] = useState(false);
  const main = useRef<HTMLElement>(null);
  const seen = useRef(new Set<Part>()).current.add(part);
  useEffect(() => {
    compiled.catch(() => setBroken(true));
    addEventListener("hashchange", ({ newURL }) => {
      setRoute((before) => readAddress(new URL(newURL).hash || firstAddress(), before));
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
    Play: <Play link={link} isShowing={part === "Play"} isEmbedded={isEmbedded} />,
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

render(<App />, document.getElementById("app") as HTMLElement);
