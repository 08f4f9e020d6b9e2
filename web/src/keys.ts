// The keys that play and step. They work wherever the focus is, unless it was put there to use them.

import { useEffect, useRef } from "preact/hooks";

export type Keys = Record<string, () => void>;

const TYPED = "textarea, input:not([type=range], [type=checkbox])";

/** A control that was clicked has the focus by chance. One that was reached by Tab is meant to. */
let wasClicked = false;
addEventListener(
  "pointerdown",
  () => {
    wasClicked = true;
  },
  true,
);
addEventListener(
  "keydown",
  ({ key, target }) => {
    if (key === "Tab") wasClicked = false;
    if (key === "Escape" && target instanceof HTMLElement && target.matches(TYPED)) leave(target);
  },
  true,
);

/** Moves the focus out to the figure or the part that a control belongs to. */
function leave(control: HTMLElement): void {
  control.closest<HTMLElement>("[tabindex='-1']")?.focus({ preventScroll: true });
}

function takes(target: Element, key: string): boolean {
  if (target.matches(TYPED)) return true;
  if (wasClicked) return false;
  return target.matches(key === " " ? "button, summary, select, [type=checkbox]" : "select");
}

/** Runs a key's action, unless the key means something to what has the focus. */
export function pressKey(keys: Keys, event: KeyboardEvent): void {
  const { key, shiftKey, target } = event;
  const action = (shiftKey && keys[`Shift ${key}`]) || (keys[key] ?? keys[key.toLowerCase()]);
  const isOther = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
  if (!action || isOther || !(target instanceof HTMLElement) || takes(target, key)) return;
  event.preventDefault();
  // Firefox presses a button or moves a menu even when the key's default is prevented.
  if (wasClicked && target.matches("button, summary, select, input")) leave(target);
  action();
}

/** Keys for the whole page, while a part of it is showing. */
export function usePageKeys(isShowing: boolean, keys: Keys): void {
  const latest = useRef(keys);
  latest.current = keys;
  useEffect(() => {
    if (!isShowing) return;
    const listener = (event: KeyboardEvent): void => pressKey(latest.current, event);
    addEventListener("keydown", listener);
    return (): void => removeEventListener("keydown", listener);
  }, [isShowing]);
}
