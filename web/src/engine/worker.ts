// Runs the engine off the page's thread. The first message is its code; each later one a request.

import { Handler, initSync } from "engine";
import type { Message } from "./protocol";

let handler: Handler | undefined;

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>): void => {
  if (typeof data !== "string") {
    initSync({ module: data });
    handler = new Handler();
    return;
  }
  try {
    postMessage(handler?.handle(data));
  } catch (error) {
    console.error(error);
    const message =
      "the engine had to give up: this search may need more memory than a page can have";
    postMessage(JSON.stringify({ fault: { field: "", message, spans: [] } } satisfies Message));
  }
};
