// The engine, in workers: no search can freeze the page, and ending a worker frees all that it held.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Answer, Ask, Details, Message, Progress } from "./protocol";

/** The engine's refusal of a request. */
export class Fault extends Error {
  constructor(
    /** The field of the search that is at fault, or "". */
    readonly field: string,
    message: string,
  ) {
    super(`${message.charAt(0).toUpperCase()}${message.slice(1)}.`);
  }
}

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(document.getElementById("engine")?.textContent ?? "");
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

export const compiled: Promise<WebAssembly.Module> = compile();
const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Engine {
  private readonly worker = new Worker(script);
  private readonly ready = compiled.then((code) => this.worker.postMessage(code));
  /** The worker answers in order. */
  private readonly waiting: { resolve: (value: never) => void; reject: (fault: Fault) => void }[] =
    [];

  constructor(onProgress?: (progress: Progress) => void) {
    this.worker.onmessage = ({ data }: MessageEvent<string>): void => {
      const message: Message = JSON.parse(data);
      if ("progress" in message) {
        onProgress?.(message.progress);
      } else if ("fault" in message) {
        this.waiting.shift()?.reject(new Fault(message.fault.field, message.fault.message));
      } else {
        this.waiting.shift()?.resolve(Object.values(message.response)[0] as never);
      }
    };
  }

  async ask<Name extends Ask>(name: Name, details: Details<Name>): Promise<Answer<Name>> {
    await this.ready;
    this.worker.postMessage(JSON.stringify({ [name]: details }));
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  /** What was still being asked is never answered. */
  close(): void {
    this.worker.terminate();
  }
}

/** For the lesson's own searches, which are all small. */
export const shared: Engine = new Engine();

/** The shared engine's answer, once it has come. */
export function useAnswer<Name extends Ask>(
  name: Name,
  details: Details<Name>,
): Answer<Name> | undefined {
  const key = JSON.stringify(details);
  const [answer, setAnswer] = useState<{ key: string; value: Answer<Name> }>();
  useLayoutEffect(() => {
    shared.ask(name, JSON.parse(key)).then((value) => setAnswer({ key, value }));
  }, [name, key]);
  return answer?.key === key ? answer.value : undefined;
}
