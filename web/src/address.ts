// The page's state lives in its address, as `#view?name=value&...`.

import { Refusal } from "./engine.js";
import type { Source } from "./protocol.js";

export type Changes = Record<string, string | number | boolean | null>;

export class Address {
  constructor(
    readonly view: string,
    private readonly values = new URLSearchParams(),
  ) {}

  static current(): Address {
    const [, view = "", query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
    return new Address(view || "split", new URLSearchParams(query));
  }

  /** `null` and `false` remove a value. */
  with(changes: Changes, view = this.view): Address {
    const values = new URLSearchParams(this.values);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null || value === false) values.delete(name);
      else values.set(name, value === true ? "yes" : String(value));
    }
    return new Address(view, values);
  }

  toString(): string {
    const query = this.values.toString();
    return `#${this.view}${query && "?"}${query}`;
  }

  /** Shows it. Small steps, such as strokes of the pen, should not each enter the history. */
  go({ replace = false } = {}): void {
    history[replace ? "replaceState" : "pushState"](null, "", this.toString());
    dispatchEvent(new HashChangeEvent("hashchange"));
  }

  /** A misspelt name would otherwise give the answer to another question. */
  allow(names: string[]): void {
    for (const name of this.values.keys()) {
      if (!names.includes(name))
        throw damaged(name, `left out; known here are ${names.join(", ")}`);
      if (this.values.getAll(name).length > 1) throw damaged(name, "given only once");
    }
  }

  text(name: string): string | null {
    return this.values.get(name);
  }

  number(name: string, least: number, most: number): number | null {
    const text = this.text(name);
    if (text === null) return null;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw damaged(name, `a whole number from ${least} to ${most}`, text);
  }

  choice<Option extends string>(name: string, options: readonly Option[]): Option | null {
    const text = this.text(name);
    const option = options.find((option) => option === text) ?? null;
    if (text === option) return option;
    throw damaged(name, `one of ${options.join(", ")}`, text);
  }

  flag(name: string): boolean {
    return this.choice(name, ["yes", "no"]) === "yes";
  }

  source(otherwise: string): Source {
    const blank = this.choice("blank", ["hole", "cell"]);
    return { text: this.text("board") ?? otherwise, blank, packing: this.view === "pack" };
  }
}

export function damaged(name: string, wanted: string, found?: string | null): Refusal {
  const value = found ? `, not “${found.slice(0, 60)}”` : "";
  return new Refusal(`the address is damaged: “${name.slice(0, 60)}” should be ${wanted}${value}`);
}

export const MAX_SEED = 999_999_999;

export function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}
