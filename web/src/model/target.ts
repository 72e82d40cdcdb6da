// The shape that a rearrangement must make.

import { ask } from "../library/library.js";
import type { Offers, Source } from "../library/protocol.js";

export function offersFor(source: Source): Offers {
  return ask("offers", source).reply ?? { square: null, all: [] };
}

/** What was typed, or else the square of equal area. It is empty if there is neither. */
export function targetOf(source: Source, typed: string): string {
  // The command takes these for sizes too, but a text with a space or one number is a row of cells.
  const [, rows, columns] = /^(\d+)(?: *(?:[x×*]|by) *(\d+))?$/i.exec(typed.trim()) ?? [];
  if (rows) return `${rows}x${columns ?? rows}`;
  return typed.trim() ? typed : (offersFor(source).square ?? "");
}
