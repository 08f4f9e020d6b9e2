// The engine, in workers: no search can freeze the page, and ending a worker frees all that it held.

import { useLayoutEffect, useState } from "preact/hooks";
import { XzReadableStream } from "xz-decompress";
import type { Answer, Ask, Details, Message, Progress, Span } from "./protocol";

/** The engine's refusal of a request. */
export class Fault extends Error {
  constructor(
    /** The field of the search that is at fault, or "". */
    readonly field: string,
    message: string,
    /** Its place in that field, or in the answer that was to be marked. */
    readonly spans: Span[],
  ) {
    super(
      `${message.charAt(0).toUpperCase()}${message.slice(1)}${message.endsWith("?") ? "" : "."}`,
    );
  }
}

/** The page holds the engine in the base 91 of `build.mjs`. */
async function compile(): Promise<WebAssembly.Module> {
  const text = (document.getElementById("engine")?.textContent ?? "").replaceAll("~", "<");
  // An xz file is always a whole number of four bytes, so any more are padding.
  const packed = new Uint8Array(4 * Math.floor((text.length * 13) / 64));
  let [bits, count, written] = [0, 0, 0];
  for (let place = 0; place < text.length; place += 2) {
    bits |= (text.charCodeAt(place) - 35 + 91 * (text.charCodeAt(place + 1) - 35)) << count;
    for (count += 13; count >= 8; count -= 8) {
      packed[written++] = bits;
      bits >>= 8;
    }
  }
  const stream = new XzReadableStream(new Blob([packed]).stream());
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
        const { field, message: words, spans } = message.fault;
        this.waiting.shift()?.reject(new Fault(field, words, spans));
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

/** The shared engine's answer or its refusal, once it has come. Without details nothing is asked. */
export function useReply<Name extends Ask>(
  name: Name,
  details: Details<Name> | undefined,
): { value?: Answer<Name>; fault?: Fault } {
  const key = JSON.stringify(details);
  const [reply, setReply] = useState<{ key: string; value?: Answer<Name>; fault?: Fault }>();
  useLayoutEffect(() => {
    if (key === undefined) return;
    shared.ask(name, JSON.parse(key)).then(
      (value) => setReply({ key, value }),
      (fault: Fault) => setReply({ key, fault }),
    );
  }, [name, key]);
  return reply && reply.key === key ? reply : {};
}

/** The same, for a request that is never refused. */
export function useAnswer<Name extends Ask>(
  name: Name,
  details: Details<Name> | undefined,
): Answer<Name> | undefined {
  const { value, fault } = useReply(name, details);
  if (fault) throw fault;
  return value;
}
