// Every game that has been opened. Each has a record of its own, so tabs do not erase each other's.

import { signal } from "@preact/signals";

import { ask, get } from "../library/library.js";
import type { Puzzle } from "../library/protocol.js";
import { parseProgress, parsePuzzle, spellGame, spellPuzzle } from "./address/game.js";
import { valuesOf } from "./address/values.js";
import { dateOf, today } from "./calendar.js";
import { cuttingOf, inForce } from "./rules.js";
import { CLEAN, type Game, type Playing } from "./state.js";
import { fetchRecord, sharedNames, storeRecord, textIn } from "./storage.js";

const GAME = "game.";

/** Where a designed puzzle came from. */
interface Origin {
  /** The address of its design. */
  design?: string;
  /** The day whose puzzle it is. */
  day?: string;
}

export interface Shelved extends Origin {
  /** The game so far. */
  address: string;
  name: string;
  /** When it was first opened, in milliseconds since 1970. */
  added: number;
  /** The day on which it was first solved. */
  solved?: string;
}

/** By the address of each puzzle. */
export const shelf = signal<ReadonlyMap<string, Shelved>>(new Map());

/** Takes in the stored games, which another tab may have changed. */
export function loadShelf(): void {
  const games = new Map(shelf.peek());
  for (const key of sharedNames().filter((key) => key.startsWith(GAME))) {
    const fields = fetchRecord("localStorage", key);
    const [address, name = "A puzzle", solved, design, day] = [
      "address",
      "name",
      "solved",
      "design",
      "day",
    ].map((field) => textIn(fields, field));
    const added = Number(fields.added) || 0;
    if (address) games.set(key.slice(GAME.length), { address, name, added, solved, design, day });
  }
  shelf.value = games;
}

export function recordOf(puzzle: Puzzle): Shelved | undefined {
  return shelf.value.get(spellPuzzle(puzzle));
}

export function puzzleAt(address: string): Puzzle {
  return parsePuzzle(valuesOf(address));
}

/** A puzzle's game, as it was left. */
export function gameOf(puzzle: Puzzle): Game {
  const address = shelf.peek().get(spellPuzzle(puzzle))?.address;
  return address ? parseProgress(valuesOf(address), puzzle) : { puzzle, finds: [], ...CLEAN };
}

export function opened(puzzle: Puzzle): Playing {
  return { game: gameOf(puzzle), design: null };
}

function nameFor(puzzle: Puzzle, { day }: Origin): string {
  if (day) return `The puzzle of ${dateOf(day)}`;
  if ("dudeney" in puzzle) {
    const title = get("catalogue", null).puzzles.find(([number]) => number === puzzle.dudeney);
    return `${puzzle.dudeney}. ${title?.[1] ?? ""}`;
  }
  const own = [...shelf.peek().values()].filter(({ name }) => name.startsWith("Yours"));
  const cells = ask("table", puzzle).reply?.layout.tiles.length ?? 0;
  const { pieces } = inForce(cuttingOf(puzzle.split));
  return `Yours, no. ${own.length + 1}: ${cells} cells in ${pieces ?? ""}`;
}

/** Stores a game if it is new or has changed, with any news of it. */
export function shelve(game: Game, news: Partial<Shelved> = {}): void {
  const [key, address] = [spellPuzzle(game.puzzle), spellGame(game)];
  const old = shelf.peek().get(key);
  if (old?.address === address && Object.keys(news).length === 0) return;
  if (!ask("table", game.puzzle).reply) return;
  const first = old ?? { name: nameFor(game.puzzle, news), added: Date.now() };
  const record = { ...first, ...news, address };
  shelf.value = new Map(shelf.peek()).set(key, record);
  storeRecord("localStorage", GAME + key, record);
}

export function noteSolved(game: Game): void {
  if (!recordOf(game.puzzle)?.solved) shelve(game, { solved: today() });
}
