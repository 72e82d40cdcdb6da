// Reads a picture in a worker of its own, which is then ended to give its memory back.

import { NO_WORKER, hire } from "./jobs.js";
import type { Outcome, Pixels, Sighting } from "./protocol.js";

/** If it is aborted, the promise never settles. */
export function see(pixels: Pixels, signal: AbortSignal): Promise<Outcome<Sighting>> {
  const worker = hire();
  signal.addEventListener("abort", () => worker.terminate());
  return new Promise<Outcome<Sighting>>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<string>) =>
      resolve(JSON.parse(data) as Outcome<Sighting>);
    worker.onerror = worker.onmessageerror = () => resolve(NO_WORKER);
    worker.postMessage(pixels);
  }).finally(() => worker.terminate());
}
