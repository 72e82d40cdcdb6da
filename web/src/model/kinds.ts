// The kinds of puzzle that the page offers, and the puzzle of each day.

import { dayNumber } from "./calendar.js";
import { type Design, typed } from "./state.js";

/** A board, its pieces and its marks. */
export type Kind = Omit<Design, "seed" | "difficulty">;
export type Grade = NonNullable<Design["difficulty"]>;

export interface Offer {
  text: string;
  value: Kind;
  /** Those that the designer makes in about two seconds. */
  grades: Grade[];
}

export const GRADES: Grade[] = ["easy", "medium", "hard"];
const ODD = "#####\n#####\n##.##\n#####\n#####";

function offer(text: string, board: string, pieces: number, grades = GRADES, rest = {}): Offer {
  return { text, grades, value: kindOf({ source: typed(board), pieces, turning: null, ...rest }) };
}

export const LESSONS = [
  offer("4x4 in two", "4x4", 2),
  offer("4x4 in four", "4x4", 4),
  offer("5x5 without its centre, in two", ODD, 2),
  offer("5x5 without its centre, in four", ODD, 4),
  offer("6x6 in four", "6x6", 4),
  offer("A hexagon of triangles, in three", "hexagon:2", 3),
];

export const USUAL = offer("6x6 in four", "6x6", 4);
const HALVES = offer("6x6 in two", "6x6", 2);
const LARGE = offer("8x8 in four", "8x8", 4);
const TRIANGLES = offer("Triangles in three", "hexagon:3", 3);
const HEXAGONS = offer("Hexagons in two", "4x6", 2, GRADES, {
  source: typed("4x6", { grid: "hexagon" }),
});
const OUTLINE = offer("An odd shape in two", "6x6", 2, [], { cells: 20 });

export const PUZZLES = [
  offer("4x4 in two", "4x4", 2, ["easy", "medium"]),
  HALVES,
  USUAL,
  LARGE,
  TRIANGLES,
  HEXAGONS,
  OUTLINE,
  offer("An odd shape in three", "6x6", 3, [], { cells: 24 }),
  offer("An odd shape in four", "6x6", 4, [], { cells: 28 }),
];

/** From Sunday to Saturday. */
const WEEK: [Offer, Grade | null][] = [
  [USUAL, "hard"],
  [HALVES, "easy"],
  [USUAL, "easy"],
  [TRIANGLES, "easy"],
  [HEXAGONS, "medium"],
  [USUAL, "medium"],
  [OUTLINE, null],
];

/** It depends on the date alone, so everyone gets the same puzzle. */
export function designOfDay(day: string): Design {
  const [kind, difficulty] = WEEK[new Date(day).getUTCDay()] ?? [USUAL, null];
  return { ...kind.value, difficulty, seed: Math.abs(dayNumber(day)) };
}

export function kindOf({
  source,
  pieces,
  turning,
  marks = null,
  cells = null,
  adjust = null,
}: Kind): Kind {
  return { source, pieces, turning, marks, cells, adjust };
}

export function find(kinds: Offer[], wanted: Kind): Offer | undefined {
  return kinds.find(({ value }) => JSON.stringify(value) === JSON.stringify(kindOf(wanted)));
}
