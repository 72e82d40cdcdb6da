// Runs the library off the page's thread. It is sent the compiled module, and then requests.

import { initSync, run, see } from "../wasm/boardcut.js";
import { type Pixels, TRAP } from "./protocol.js";

function answer(data: string | Pixels): string {
  if (typeof data === "string") return run(data);
  return see(JSON.stringify(data.request), new Uint8Array(data.bytes.buffer));
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | string | Pixels>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    return;
  }
  try {
    postMessage(answer(data));
  } catch {
    postMessage(JSON.stringify(TRAP));
  }
});
