// All that the user has made or chosen. It is never changed in place.

import type * as Rust from "../library/protocol.js";
import type { Family, Grid, Puzzle, Source } from "../library/protocol.js";
import type { Perspective, Point } from "../picture/perspective.js";
import type { Photo } from "../picture/photo.js";

export interface State {
  view: "home" | "solve" | "explore" | "play" | "print";
  solve: Solving;
  explore: Exploring;
  play: Playing;
  print: Printing;
}

/** The options of every kind of search. */
export type Rules = Rust.SplitRequest & Rust.PackRequest & Rust.RearrangeRequest;
/** A board to cut into congruent pieces. */
export type Cutting = { source: Source } & Required<Pick<Rules, "pieces" | "turning">>;
export type Design = Cutting & Rust.DesignRequest;

export interface Solving {
  mode: "split" | "pack" | "rearrange";
  /** `null` is the mode's own first board. */
  board: string | null;
  options: Rust.ReadOptions;
  /** The shape to make, as it was typed. If it is empty, that is the square of equal area. */
  target: string;
  /** What the editor holds, if the board was drawn there. */
  sketch: Sketch | null;
  /** Text that is typed, and not yet used. */
  draft: Source | null;
  /** The rules that were chosen while that text was waiting, and so are meant for it. */
  draftRules?: Rules;
  /** Only those that the user has chosen. */
  rules: Rules;
  page: number;
}

/** A board within a frame. Cells that a shrunken frame hides are kept. */
export interface Sketch {
  grid: Grid;
  rows: number;
  columns: number;
  /** By "row,column": `null` for no cell, "" for a plain one, or a mark. */
  places: Record<string, string | null>;
  /** Each given cut, by the places on its two sides: "row,column,row,column". */
  cuts: string[];
  tracing?: Tracing;
}

/** The picture that a sketch lies over. The address never holds it. */
export interface Tracing {
  photo: Photo;
  /** There is none until a board has been found. */
  seen?: Seen;
  /** The four corners, and whether they are shown in place of the board. */
  placed: Rust.Placed;
  isPlacing?: boolean;
  /** Why the last reading found no board. */
  fault?: string;
}

/** How a picture was read. Its doubts are by the sketch's places, and last until it is confirmed. */
export interface Seen extends Pick<Rust.Sighting, "manner" | "notes" | "doubts"> {
  /** Each kind that was read. */
  marks: string[];
  /** From the layout of the board that was read, to the picture. */
  map: Perspective;
  /** Where that layout starts in the sketch's frame, now that so many margins lie round it. */
  origin: Point;
  margins: number;
}

export interface Exploring {
  family: Family;
  /** Or the lines of a picture. */
  size: string;
  grid: "hexagon" | null;
  fixed: boolean;
  index: string;
  seed: number | null;
  /** A picture that is typed, and not yet counted. */
  draft: string | null;
}

export interface Playing {
  game: Game;
  /** A puzzle that is being designed, and will become the game. */
  design: Design | null;
  /** The day whose puzzle that design is. */
  day?: string;
}

export interface Printing {
  /** Find all the ways; new puzzles; or those that are typed. */
  sheet: "lesson" | "book" | "own";
  /** The board of a class sheet, or of a book of new puzzles. */
  design: Design;
  /** The typed puzzles. */
  own: Cutting;
  /** Whether a class sheet counts turned and mirrored copies too. */
  fixed: boolean;
  /** Whether a book chooses its own boards and grades. It then takes only the seed of the design. */
  mixed: boolean;
  puzzles: number;
  paper: Rust.Press["paper"];
  title: string;
  /** The name on the title page of a book. */
  author: string;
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
  /** How many of those the hints gave away whole. */
  gifts: number;
  /** How many hints of each kind are shown. */
  cuts: number;
  shown: number;
  /** The sides that were cut, and those that were joined, when the first of those was asked for. */
  begun: [number[], number[]];
  /** How far the hints with reasons have come, and what they have shown of how the pieces lie. */
  told: number;
  guides: Rust.Guide[];
}

export const CLEAN: Omit<Game, "puzzle" | "finds" | "gifts"> = {
  colours: [],
  walls: [],
  joins: [],
  cuts: 0,
  shown: 0,
  begun: [[], []],
  told: 0,
  guides: [],
};
export const MAX_PIECES = 10_000;
export const MAX_PAGE = 1_000_000;
export const MAX_PUZZLES = 100;
export const MAX_SEED = 999_999_999;

const TWO_PUZZLES = "// The ell\n##..\n##..\n####\n####\n\n// The step\n.###\n.###\n###.\n###.";
const FIRST_BOARDS = { split: "6x6", pack: "5x12", rearrange: "4x9" };

export const FIRST: State = {
  view: "home",
  solve: {
    mode: "split",
    board: null,
    options: { blank: null, grid: null },
    target: "",
    sketch: null,
    draft: null,
    rules: {},
    page: 1,
  },
  explore: {
    family: "halves",
    size: "6",
    grid: null,
    fixed: false,
    index: "1",
    seed: null,
    draft: null,
  },
  play: { game: { puzzle: { dudeney: 289 }, finds: [], gifts: 0, ...CLEAN }, design: null },
  print: {
    sheet: "lesson",
    design: { source: typed("4x4"), pieces: 2, turning: null, seed: 1 },
    own: { source: typed(TWO_PUZZLES), pieces: 4, turning: null },
    fixed: false,
    mixed: true,
    puzzles: 12,
    paper: "a4",
    title: "",
    author: "",
  },
};

export function typed(text: string, options?: Rust.ReadOptions): Source {
  return { text, options: { blank: null, grid: null, ...options } };
}

export function sourceOf({ mode, board, options }: Solving): Source {
  return typed(board ?? FIRST_BOARDS[mode], options);
}

/** A split's number of pieces is no guess at a rearrangement's, which starts from the fewest. */
export function withMode(solve: Solving, mode: Solving["mode"]): Solving {
  if (mode === solve.mode) return solve;
  const isKept = mode !== "rearrange" && solve.mode !== "rearrange";
  return { ...solve, mode, page: 1, rules: { ...solve.rules, ...(!isKept && { pieces: null }) } };
}

export function nameOf(puzzle: Puzzle): string {
  return JSON.stringify(puzzle);
}

export function united(sides: number[], more: number[]): number[] {
  return [...new Set([...sides, ...more])].sort((a, b) => a - b);
}

export function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}
