// The tool in the player's hand. It belongs to one puzzle in one tab, and Undo leaves it alone.

import type { Puzzle } from "../library/protocol.js";
import { spellPuzzle } from "./address/game.js";
import { fetchRecord, storeRecord } from "./storage.js";

/** A colour, the knife, or the rubber. */
export type Tool = number | "cut" | null;

/** The tool that was last chosen, if that was for this puzzle, or else the first colour. */
export function toolFor(puzzle: Puzzle, offered: Tool[]): Tool {
  const kept = fetchRecord("sessionStorage", "tool");
  const tool = offered.find((tool) => tool === kept.tool);
  return kept.puzzle === spellPuzzle(puzzle) && tool !== undefined ? tool : 0;
}

export function keepTool(puzzle: Puzzle, tool: Tool): void {
  storeRecord("sessionStorage", "tool", { puzzle: spellPuzzle(puzzle), tool });
}
