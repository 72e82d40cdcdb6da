// A worker that does one job at a time. WebAssembly cannot be interrupted, so a job is stopped by
// ending its worker, and the next job starts another.

import type { Jobs, Message, Report } from "./protocol.js";

/** A fault in the request, in words for the user. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly isTooLarge = false,
  ) {
    super(message);
  }
}

/** The job was stopped, or another took its place. */
export class Cancelled extends Error {}

export class Engine {
  #worker: Worker | null = null;
  #abandon: ((reason: Error) => void) | null = null;

  run<Name extends keyof Jobs>(
    job: Name,
    request: Jobs[Name][0],
    onReport?: (report: Report) => void,
  ): Promise<Jobs[Name][1]> {
    this.stop();
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), {
      type: "module",
    }));
    return new Promise((resolve, reject) => {
      this.#abandon = reject;
      worker.onerror = () => this.#end(new Refusal("the solver could not start; reload the page"));
      worker.onmessage = ({ data }: MessageEvent<string>) => {
        const message = JSON.parse(data) as Message;
        if ("error" in message) {
          // After a trap the module is unfit for use.
          this.#end(new Refusal(message.error, message.tooLarge));
        } else if ("reply" in message) {
          this.#abandon = null;
          resolve(message.reply as Jobs[Name][1]);
        } else {
          onReport?.(message);
        }
      };
      worker.postMessage(JSON.stringify({ ...request, job }));
    });
  }

  stop(): void {
    if (this.#abandon) this.#end(new Cancelled());
  }

  #end(reason: Error): void {
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#abandon?.(reason);
    this.#worker = this.#abandon = null;
  }
}
