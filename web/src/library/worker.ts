// Runs the library off the page's thread. It is sent the compiled module, and then requests.

import { initSync, run } from "../wasm/boardcut.js";
import type { Failure } from "./protocol.js";

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") {
    initSync({ module: data });
    return;
  }
  try {
    postMessage(run(data));
  } catch {
    // WebAssembly traps without a reason, and most often for want of memory or stack.
    const error = "the solver broke off, probably for want of memory";
    postMessage(JSON.stringify({ error, tooLarge: true } satisfies Failure));
  }
});
