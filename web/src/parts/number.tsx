// A stored field for a whole number.

import type { JSX } from "preact";
import { Input } from "../play/controls";
import { useStored } from "../store";
import { grouped, Notice } from "../widgets";

/** The field, its value while it is a number from 1 to `most`, and a way to set it. */
export function useNumber(
  name: string,
  label: string,
  first: number,
  most: number,
): [JSX.Element, number | undefined, (value: number) => void] {
  const [text, setText] = useStored(name, `${first}`);
  const isSound = /^\d+$/.test(text.trim()) && Number(text) >= 1 && Number(text) <= most;
  const field = (
    <div>
      <Input label={label} value={text} onChange={setText} />
      {!isSound && <Notice>Expected a whole number from 1 to {grouped(most)}.</Notice>}
    </div>
  );
  return [field, isSound ? Number(text) : undefined, (value) => setText(`${value}`)];
}
