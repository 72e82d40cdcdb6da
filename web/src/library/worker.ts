// Runs the library off the page's thread. It is sent the compiled module, and then requests.

import { initSync, run } from "../wasm/boardcut.js";
import { TRAP } from "./protocol.js";

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") {
    initSync({ module: data });
    return;
  }
  try {
    postMessage(run(data));
  } catch {
    postMessage(JSON.stringify(TRAP));
  }
});
