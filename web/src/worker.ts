// Runs the library, off the page's thread.

import type { Message } from "./protocol.js";
import load, { run } from "./wasm/boardcut.js";

const loading = load();

function fail(error: string, tooLarge: boolean): void {
  postMessage(JSON.stringify({ error, tooLarge } satisfies Message));
}

async function serve(request: string): Promise<void> {
  try {
    await loading;
  } catch {
    fail("the solver could not be loaded; check the connection, and reload the page", false);
    return;
  }
  try {
    postMessage(run(request));
  } catch {
    // WebAssembly traps without a reason, and most often for want of memory or stack.
    fail("the solver broke off, probably for want of memory", true);
  }
}

addEventListener("message", (event: MessageEvent<string>) => void serve(event.data));
