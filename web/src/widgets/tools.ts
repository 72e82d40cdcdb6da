// A row of radio buttons that choose what the pen does.

import { make } from "../dom.js";

export interface Tool {
  value: string;
  text: string;
  className?: string;
}

export class Tools {
  #offered = "";

  constructor(private readonly root: HTMLElement) {}

  get value(): string {
    return this.root.querySelector<HTMLInputElement>(":checked")?.value ?? "";
  }

  /** Returns whether there is such a tool. */
  choose(value: string): boolean {
    const input = [...this.root.querySelectorAll("input")].find((input) => input.value === value);
    if (input) input.checked = true;
    return input !== undefined;
  }

  /** Keeps the choice if it can, and otherwise chooses the first. */
  offer(tools: Tool[]): void {
    if (this.#offered === JSON.stringify(tools)) return;
    this.#offered = JSON.stringify(tools);
    const chosen = this.value;
    const label = ({ value, text, className = "" }: Tool, place: number): HTMLElement => {
      const input = make("input", {
        type: "radio",
        name: this.root.id,
        value,
        checked: place === 0,
      });
      return make("label", { className }, input, text);
    };
    this.root.replaceChildren(...tools.map(label));
    this.choose(chosen);
  }
}
