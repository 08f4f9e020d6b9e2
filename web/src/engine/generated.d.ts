/** What wasm-bindgen makes of `crates/lopper-wasm`. */
declare module "engine" {
  export function initSync(source: { module: WebAssembly.Module }): void;
  export class Handler {
    handle(request: string): string;
  }
}

/** The script of `worker.ts`, which the build puts here. */
declare const WORKER_SOURCE: string;
