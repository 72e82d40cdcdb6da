// A player's colours on a board, and the pieces that they make.

import { damaged } from "../address.js";
import type { Grid, Point } from "../protocol.js";

export const LETTERS = "ABCDEFGH";

export class Colouring {
  /** A letter for each cell, in reading order; a hyphen where it has no colour yet. */
  readonly #letters: string[];
  readonly #places = new Map<string, number>();
  readonly cells: Point[] = [];

  /** If there are not colours enough for the pieces, `byRegion` makes each patch a piece. */
  constructor(
    private readonly grid: Grid,
    text: string | null,
    readonly colours: string,
    readonly byRegion: boolean,
  ) {
    grid.forEach((row, r) => row.forEach((label, c) => label !== null && this.cells.push([r, c])));
    this.cells.forEach((cell, place) => this.#places.set(String(cell), place));
    this.#letters = (text ?? "-".repeat(this.cells.length)).split("");
    const isSound = this.#letters.every((letter) => `-${colours}`.includes(letter));
    if (!isSound || this.#letters.length !== this.cells.length) {
      throw damaged("colours", `${this.cells.length} letters from ${colours}, or hyphens`, text);
    }
  }

  /** `null` where there is no cell. */
  at(square: Point): string | null {
    return this.#letters[this.#places.get(String(square)) ?? -1] ?? null;
  }

  put(square: Point, letter: string): void {
    const place = this.#places.get(String(square));
    if (place !== undefined) this.#letters[place] = letter;
  }

  get bare(): Point[] {
    return this.cells.filter((cell) => this.at(cell) === "-");
  }

  /** For the address, which leaves out a clean board. */
  get text(): string | null {
    return this.bare.length === this.cells.length ? null : this.#letters.join("");
  }

  /** The name of the piece at each square: its letter, and for later patches a number too. */
  names(): string[][] {
    const names = this.grid.map((row, r) => row.map((_, c) => this.at([r, c]) ?? "."));
    const [seen, patches] = [new Set<string>(), new Map<string, number>()];
    for (const start of this.byRegion ? this.cells : []) {
      const letter = this.at(start) ?? "-";
      if (letter === "-" || seen.has(String(start))) continue;
      const number = (patches.get(letter) ?? 0) + 1;
      patches.set(letter, number);
      const pending = [start];
      for (const [r, c] of pending) {
        if (this.at([r, c]) !== letter || seen.has(String([r, c]))) continue;
        seen.add(String([r, c]));
        names[r]?.splice(c, 1, number > 1 ? `${letter}${number}` : letter);
        pending.push([r - 1, c], [r + 1, c], [r, c - 1], [r, c + 1]);
      }
    }
    return names;
  }
}
