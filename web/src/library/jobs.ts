// Searches, each in a worker. WebAssembly cannot be interrupted, so one is stopped by ending that.

import { type Signal, signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";

import { commandOf } from "./commands.js";
import { compiled, remember } from "./library.js";
import type { Answer, Failure, Jobs, News } from "./protocol.js";

/** A held key changes the question faster than this, and should not start a worker each time. */
const SETTLING_MS = 40;

export const NO_WORKER: Failure = {
  error: "the solver could not start; reload the page",
  tooLarge: false,
};

export interface Progress<Reply> {
  status: "idle" | "running" | "done" | "failed" | "stopped";
  answers: Answer[];
  notices: string[];
  pages?: string[];
  reply?: Reply;
  failure?: Failure;
  statement?: string;
  share?: number;
}

export interface Job<Reply = unknown> extends Progress<Reply> {
  /** The command line that does the same. */
  command: string;
  stop: () => void;
  start: () => void;
}

const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
const idle: Worker[] = [];
const finished = new Map<string, Run>();

export function hire(): Worker {
  const worker = new Worker(script);
  worker.postMessage(compiled);
  return worker;
}

class Run {
  readonly progress: Signal<Progress<unknown>>;
  #worker: Worker | undefined;
  #timer: number | undefined;

  constructor(private readonly request: string | null) {
    this.progress = signal({ status: request ? "running" : "idle", answers: [], notices: [] });
  }

  readonly start = (): void => {
    const { request } = this;
    if (request === null || finished.get(request) === this) return;
    this.progress.value = { status: "running", answers: [], notices: [] };
    this.#timer = window.setTimeout(() => {
      this.#worker = idle.pop() ?? hire();
      this.#worker.onmessage = ({ data }: MessageEvent<string>) => this.#hear(request, data);
      this.#worker.onerror = this.#worker.onmessageerror = () => this.#fail(NO_WORKER);
      this.#worker.postMessage(request);
    }, SETTLING_MS);
  };

  readonly stop = (): void => {
    clearTimeout(this.#timer);
    if (this.#worker) this.#worker.onmessage = null;
    this.#worker?.terminate();
    this.#worker = undefined;
    if (this.progress.peek().status === "running") this.#note({ status: "stopped" });
  };

  #hear(request: string, text: string): void {
    const message = JSON.parse(text) as News | Failure | { reply: unknown };
    if ("error" in message) {
      this.#fail(message);
    } else if ("reply" in message) {
      if (this.#worker) idle.push(this.#worker);
      this.#worker = undefined;
      remember(finished, request, this);
      this.#note({ status: "done", reply: message.reply });
    } else if ("answer" in message) {
      this.#note({ answers: [...this.progress.peek().answers, message.answer] });
    } else if ("notice" in message) {
      this.#note({ notices: [...this.progress.peek().notices, message.notice] });
    } else {
      this.#note(message);
    }
  }

  /** After a trap the module is unfit for use, so the worker goes too. */
  #fail(failure: Failure): void {
    this.#note({ status: "failed", failure });
    this.stop();
  }

  #note(news: Partial<Progress<unknown>>): void {
    this.progress.value = { ...this.progress.peek(), ...news };
  }
}

/** Runs a job for as long as a component asks for it. */
export function useJob<Name extends keyof Jobs>(
  name: Name,
  request: Jobs[Name][0] | null,
): Job<Jobs[Name][1]> {
  const key = request === null ? null : JSON.stringify([name, request]);
  const run = useMemo(() => finished.get(key ?? "") ?? new Run(key), [key]);
  useEffect(() => {
    run.start();
    return run.stop;
  }, [run]);
  const command = request === null ? "" : commandOf(name, request);
  const progress = run.progress.value as Progress<Jobs[Name][1]>;
  return { ...progress, command, stop: run.stop, start: run.start };
}
