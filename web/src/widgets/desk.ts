// Where a view's jobs run: with progress, a stop button, and the command to turn to.

import { button, make, sentence } from "../dom.js";
import { Cancelled, Engine, Refusal } from "../engine.js";
import type { Answer, Jobs } from "../protocol.js";

/** Quicker jobs show no bar, and only slower ones their command. */
const BAR_AFTER_MS = 200;
const COMMAND_AFTER_MS = 5000;

export class Desk {
  readonly #engine = new Engine();
  readonly #label = make("span");
  readonly #progress = make("progress", { ariaLabel: "Progress" });
  readonly #bar = make("div", { className: "working", hidden: true });
  readonly #message = make("div", { className: "message", role: "alert", hidden: true });
  #timers: number[] = [];
  #command = "";

  constructor(root: HTMLElement) {
    const stop = button("Stop", () => {
      this.clear();
      this.#say("Stopped, so this is incomplete. The command line is faster:", this.#command);
    });
    this.#bar.append(this.#label, this.#progress, stop);
    root.append(this.#bar, this.#message);
  }

  /** Rejects with `Cancelled` if it is stopped; pass any rejection to `report`. */
  async run<Name extends keyof Jobs>(
    job: Name,
    request: Jobs[Name][0],
    about: {
      label: string;
      command: string;
      onAnswer?: (answer: Answer) => void;
    },
  ): Promise<Jobs[Name][1]> {
    this.clear();
    [this.#command, this.#label.textContent] = [about.command, about.label];
    this.#progress.removeAttribute("value");
    const advise = (): void =>
      this.#say("This is slow here. The command line is faster:", about.command);
    this.#timers = [
      setTimeout(() => (this.#bar.hidden = false), BAR_AFTER_MS),
      setTimeout(advise, COMMAND_AFTER_MS),
    ];
    const reply = await this.#engine.run(job, request, (report) => {
      if ("answer" in report) about.onAnswer?.(report.answer);
      else this.#progress.value = report.progress;
    });
    this.clear();
    return reply;
  }

  /** Stops any job, and shows nothing. */
  clear(): void {
    this.#engine.stop();
    this.#timers.forEach((timer) => clearTimeout(timer));
    this.#bar.hidden = this.#message.hidden = true;
  }

  /** `command` is for a refusal that came from elsewhere. */
  report(error: unknown, command = this.#command): void {
    if (error instanceof Cancelled) return;
    if (!(error instanceof Refusal)) throw error;
    this.clear();
    if (error.isTooLarge) {
      this.#say(`Too large for a browser: ${error.message}. Use the command line:`, command);
    } else {
      this.#say(sentence(error.message));
    }
  }

  #say(text: string, command?: string): void {
    this.#message.replaceChildren(make("p", {}, text));
    if (command) this.#message.append(make("pre", { tabIndex: 0 }, make("code", {}, command)));
    this.#message.hidden = false;
  }
}
