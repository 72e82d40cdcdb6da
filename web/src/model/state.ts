// All that the user has made or chosen. It is never changed in place.

import type { Boards, Commission, Grid, Print, Puzzle, Source } from "../library/protocol.js";

export interface State {
  view: "home" | "solve" | "explore" | "play" | "print";
  solve: Solving;
  explore: Exploring;
  play: Playing;
  print: Print;
}

export interface Solving {
  mode: "split" | "pack";
  /** `null` is the mode's own first board. */
  board: string | null;
  blank: Source["blank"];
  grid: Grid | null;
  /** What the editor holds, if the board was drawn there. */
  sketch: Sketch | null;
  /** Text that is typed, and not yet used. */
  draft: Pick<Source, "text" | "blank"> | null;
  pieces: number;
  /** `null` leaves it to the board, and "" is the puzzle's own pieces. */
  set: string | null;
  empty: boolean;
  most: boolean;
  leave: string;
  byEmpty: boolean;
  flip: boolean;
  fixed: boolean;
  page: number;
}

/** A board within a frame. Cells that a shrunken frame hides are kept. */
export interface Sketch {
  grid: Grid;
  rows: number;
  columns: number;
  /** By "row,column": `null` for no cell, "" for a plain one, or a mark. */
  places: Record<string, string | null>;
}

export interface Exploring extends Boards {
  index: string;
  seed: number | null;
}

export interface Playing {
  game: Game;
  /** The other games that were opened. */
  shelf: Game[];
  /** A puzzle that is being designed, and will become the game. */
  commission: Commission | null;
}

/** Cells and sides go by their places in the puzzle's layout. */
export interface Game {
  puzzle: Puzzle;
  colours: (number | null)[];
  walls: number[];
  /** The sides that hints have shown not to be cut. */
  joins: number[];
  /** In a hunt, the walls of each way that was found. */
  finds: number[][];
  /** How many hints of each kind are shown. */
  cuts: number;
  shown: number;
}

export const CLEAN = { colours: [], walls: [], joins: [], cuts: 0, shown: 0 };
export const MAX_PIECES = 10_000;
export const MAX_PAGE = 1_000_000;
export const MAX_PUZZLES = 100;
export const MAX_SEED = 999_999_999;

/** A design with no wishes. */
export const PLAIN = { flip: true, marks: null, difficulty: null, cells: null, adjust: null };

export const FIRST: State = {
  view: "home",
  solve: {
    mode: "split",
    board: null,
    blank: null,
    grid: null,
    sketch: null,
    draft: null,
    pieces: 4,
    set: null,
    empty: false,
    most: false,
    leave: "",
    byEmpty: false,
    flip: true,
    fixed: false,
    page: 1,
  },
  explore: { family: "halves", size: "6", fixed: false, index: "1", seed: null },
  play: { game: { puzzle: { dudeney: 289 }, finds: [], ...CLEAN }, shelf: [], commission: null },
  print: {
    sheet: "lesson",
    commission: { source: typed("4x4"), pieces: 2, ...PLAIN, seed: 1 },
    puzzles: 12,
    paper: "a4",
    title: "",
  },
};

export function typed(text: string): Source {
  return { text, blank: null, grid: null, packing: false };
}

export function sourceOf({ mode, board, blank, grid }: Solving): Source {
  const packing = mode === "pack";
  return { text: board ?? (packing ? "5x12" : "6x6"), blank, grid, packing };
}

export function nameOf(puzzle: Puzzle): string {
  return JSON.stringify(puzzle);
}

/** Shelves the present game, and takes up another as it was left. */
export function opened({ game, shelf }: Playing, puzzle: Puzzle): Playing {
  const isWanted = (other: Game): boolean => nameOf(other.puzzle) === nameOf(puzzle);
  const all = [...shelf, game];
  return {
    game: { finds: [], ...CLEAN, ...all.find(isWanted), puzzle },
    shelf: all.filter((other) => !isWanted(other)),
    commission: null,
  };
}

export function united(sides: number[], more: number[]): number[] {
  return [...new Set([...sides, ...more])].sort((a, b) => a - b);
}

export function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}
