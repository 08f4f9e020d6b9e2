// A box to type in, which can mark parts of its text.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Span } from "./engine/protocol";

/** A longer text is not marked, as a copy of it would have to be laid out. */
const LONGEST_MARKED = 500_000;

/** An edit of more characters than this was pasted, so the user is not working at the caret. */
const MOST_TYPED = 12;

interface TextBoxProps {
  id: string;
  value: string;
  /** With this, the box has several lines. */
  rows?: number;
  /** Whether each line has its number beside it. */
  isNumbered?: boolean;
  spans?: Span[];
  "aria-invalid"?: boolean;
  "aria-describedby"?: string;
  onChange: (value: string) => void;
}

/** The marks are in a copy of the text that lies behind the box, and scrolls with it. */
export function TextBox({
  value,
  rows,
  isNumbered,
  spans = [],
  onChange,
  ...wiring
}: TextBoxProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const wasTyped = useRef(false);
  const isMarked = spans.length > 0 && value.length <= LONGEST_MARKED;
  const scroll = (reveals: boolean): void => {
    const find = (selector: string): HTMLElement | null | undefined =>
      frame.current?.querySelector<HTMLElement>(selector);
    const [box, copy, mark] = [find("textarea, input"), find(".copy > div"), find("mark")];
    find(".numbers")?.scrollTo(0, box?.scrollTop ?? 0);
    if (!box || !copy || !mark) return;
    if (reveals && !(wasTyped.current && document.activeElement === box)) {
      box.scrollTo(mark.offsetLeft - box.clientWidth / 2, mark.offsetTop - box.clientHeight / 2);
    }
    copy.style.translate = `${-box.scrollLeft}px ${-box.scrollTop}px`;
  };
  const first = isMarked && `${spans[0]}`;
  // Only a new mark may move the text.
  useLayoutEffect(() => scroll(true), [first]);
  const common = {
    ...wiring,
    value,
    spellcheck: false,
    autocapitalize: "off" as const,
    onScroll: (): void => scroll(false),
    onInput: (event: Event): void => {
      const next = (event.target as HTMLInputElement).value;
      wasTyped.current = Math.abs(next.length - value.length) <= MOST_TYPED;
      onChange(next);
    },
  };
  return (
    <div ref={frame} class={`textbox ${rows ? "lines" : ""} ${isNumbered ? "numbered" : ""}`}>
      {isMarked && (
        <div class="copy" aria-hidden="true">
          <div>
            {spans.map(([start, end], place) => [
              value.slice(spans[place - 1]?.[1] ?? 0, start),
              <mark key={start}>{value.slice(start, end)}</mark>,
            ])}
          </div>
        </div>
      )}
      {rows ? (
        <textarea key="box" {...common} rows={rows} wrap="off" />
      ) : (
        <input key="box" {...common} type="text" autocomplete="off" />
      )}
      {isNumbered && (
        <div class="numbers" aria-hidden="true">
          {value
            .split("\n")
            .map((_, place) => `${place + 1}\n`)
            .join("")}
        </div>
      )}
    </div>
  );
}
