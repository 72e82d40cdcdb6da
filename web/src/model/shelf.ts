// Every game that has been opened. Each has a record of its own, so tabs do not erase each other's.

import { signal } from "@preact/signals";

import { ask, get } from "../library/library.js";
import type { Puzzle } from "../library/protocol.js";
import { parseProgress, parsePuzzle, spellGame, spellPuzzle } from "./address/game.js";
import { valuesOf } from "./address/values.js";
import { dateOf, today } from "./calendar.js";
import { cuttingOf, inForce } from "./rules.js";
import { CLEAN, type Game, type Playing } from "./state.js";
import { fetchRecord, removeRecord, sharedNames, storeRecord, textIn } from "./storage.js";

const GAME = "game.";
/** The page's own puzzle, by its address and its name. */
export const HALVES = ["#play?board=4x4&pieces=2", "The halves of 4x4"] as const;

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

/** The puzzles whose latest game the browser would not store. What it holds of them is older. */
const unstored = new Set<string>();

/** Takes in the stored games, which another tab may have changed. The `open` one is never dropped. */
export function loadShelf(open?: Puzzle): void {
  const spared = open && spellPuzzle(open);
  const games = new Map([...shelf.peek()].filter(([key]) => unstored.has(key) || key === spared));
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
    const puzzle = key.slice(GAME.length);
    if (address && !unstored.has(puzzle)) {
      games.set(puzzle, { address, name, added, solved, design, day });
    }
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
  return address
    ? parseProgress(valuesOf(address), puzzle)
    : { puzzle, finds: [], gifts: 0, ...CLEAN };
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
  if (spellPuzzle(puzzle) === HALVES[0]) return HALVES[1];
  const numbers = [...shelf.peek()]
    .filter(([key]) => key !== HALVES[0])
    .map(([, { name }]) => Number(/^Yours, no\. (\d+)/.exec(name)?.[1] ?? 0));
  const cells = ask("table", puzzle).reply?.layout.tiles.length ?? 0;
  const { pieces } = inForce(cuttingOf(puzzle.split));
  return `Yours, no. ${Math.max(0, ...numbers) + 1}: ${cells} cells in ${pieces ?? ""}`;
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
  if (storeRecord("localStorage", GAME + key, record)) unstored.delete(key);
  else unstored.add(key);
}

/** Removes a puzzle and its game. One that is still open is shelved again at the next change. */
export function forget(puzzle: Puzzle): void {
  const key = spellPuzzle(puzzle);
  shelf.value = new Map([...shelf.peek()].filter(([other]) => other !== key));
  unstored.delete(key);
  removeRecord("localStorage", GAME + key);
}

export function noteSolved(game: Game): void {
  if (!recordOf(game.puzzle)?.solved) shelve(game, { solved: today() });
}
