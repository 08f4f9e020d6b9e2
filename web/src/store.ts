// What the page keeps in the browser. Every key carries the version of its format.

import { useState } from "preact/hooks";

const PREFIX = "lopper:v1:";

/** Values by name, as JSON. A browser may refuse to store any, so each is also kept in memory. */
export class Store {
  private readonly unsaved = new Map<string, string>();

  constructor(
    private readonly storage: () => Storage,
    private readonly prefix: string,
  ) {}

  /** A value that is missing, damaged or of another type than `usual` reads as that. */
  read<Value>(name: string, usual: Value): Value {
    try {
      const text = this.unsaved.get(name) ?? this.storage().getItem(this.prefix + name);
      const value = JSON.parse(text ?? "null");
      return value !== null && typeof value === typeof usual ? value : usual;
    } catch {
      return usual;
    }
  }

  /** Tells whether it will outlast a reload. */
  write(name: string, value: unknown): boolean {
    const text = JSON.stringify(value);
    try {
      this.storage().setItem(this.prefix + name, text);
      this.unsaved.delete(name);
      return true;
    } catch {
      this.unsaved.set(name, text);
      return false;
    }
  }

  /** Forgets every value whose name begins in this way. */
  clear(start: string): void {
    for (const name of this.unsaved.keys()) if (name.startsWith(start)) this.unsaved.delete(name);
    try {
      const storage = this.storage();
      for (const key of Object.keys(storage)) {
        if (key.startsWith(this.prefix + start)) storage.removeItem(key);
      }
    } catch {
      // Nothing was stored.
    }
  }
}

/** A learner's answers and place in the lesson, which last until they are cleared. */
export const lasting: Store = new Store(() => localStorage, PREFIX);

/** What is typed into Play. It may hold students' names, so it goes when the tab is closed. */
export const forThisTab: Store = new Store(() => sessionStorage, `${PREFIX}${location.pathname}:`);

/** A state that lasts. A component must keep to one name, so give it that name as its key. */
export function useStored<Value>(name: string, usual: Value): [Value, (value: Value) => void] {
  const [value, setValue] = useState(() => lasting.read(name, usual));
  const store = (value: Value): void => {
    lasting.write(name, value);
    setValue(value);
  };
  return [value, store];
}
