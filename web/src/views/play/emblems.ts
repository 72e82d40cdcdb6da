// Pictures for the marks of Dudeney's puzzles, whose boards have letters.

import type { Puzzle } from "../../library/protocol.js";

const EMBLEMS: Partial<Record<number, Partial<Record<string, string>>>> = {
  289: { L: "🦁", C: "👑" },
  291: { G: "💎" },
};

export function emblemOf(puzzle: Puzzle, mark: string): string | undefined {
  return "dudeney" in puzzle ? EMBLEMS[puzzle.dudeney]?.[mark] : undefined;
}

/** The letters stay, since hints and verdicts use them. */
export function withEmblems(puzzle: Puzzle, statement: string): string {
  return statement.replace(/\((\w)\)/g, (letter, mark: string) =>
    [emblemOf(puzzle, mark), letter].filter(Boolean).join("\u00a0"),
  );
}
