// Light or dark: the system's choice, until the reader makes their own.

import { createContext } from "preact";
import { useEffect, useState } from "preact/hooks";

export type Theme = "light" | "dark";

/** A canvas must be painted again when this changes. */
export const ThemeContext = createContext<Theme>("light");

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function apply(theme: Theme): Theme {
  document.documentElement.dataset.theme = theme;
  return theme;
}

export function useTheme(): [Theme, () => void] {
  const system = (): Theme => apply(prefersDark.matches ? "dark" : "light");
  const [theme, setTheme] = useState(system);
  useEffect(() => {
    prefersDark.onchange = (): void => setTheme(apply(prefersDark.matches ? "dark" : "light"));
  }, []);
  return [theme, () => setTheme(apply(theme === "dark" ? "light" : "dark"))];
}
