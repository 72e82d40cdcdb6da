// The values of a board, its rules and a design on it, which several views share.

import type { Source } from "../../library/protocol.js";
import { cutting } from "../rules.js";
import * as model from "../state.js";
import type { Design, Rules } from "../state.js";
import type { Spelling, Values } from "./values.js";

export const GRIDS = ["square", "triangle", "hexagon", "quarter-square"] as const;

export function parseSource(values: Values, otherwise: string): Source {
  const text = values.text("board") ?? otherwise;
  const blank = values.choice("blank", ["hole", "cell"]);
  return { text, options: { blank, grid: values.choice("grid", GRIDS) } };
}

export function spellTurning(turning: Rules["turning"]): Spelling {
  return turning === "flip" ? { "no-flip": "no" } : turning ? { [turning]: true } : {};
}

export function parseTurning(values: Values): Rules["turning"] {
  const [noFlip, noTurn] = [values.rule("no-flip"), values.rule("no-turn")];
  if (noFlip === null && noTurn === null) return null;
  return noTurn ? "no-turn" : noFlip ? "no-flip" : "flip";
}

export function parsePieces(values: Values): number | null {
  return values.number("pieces", 1, model.MAX_PIECES);
}

export function parseCutting(values: Values, board: string, usual?: number): model.Cutting {
  const source = parseSource(values, board);
  return cutting(source, { pieces: parsePieces(values), turning: parseTurning(values) }, usual);
}

export function spellDesign({ source, pieces, turning, ...rest }: Design): Spelling {
  return { board: source.text, ...source.options, pieces, ...spellTurning(turning), ...rest };
}

export function parseDesign(values: Values, board: string, usual?: number): Design {
  return {
    ...parseCutting(values, board, usual),
    marks: values.text("marks"),
    difficulty: values.choice("difficulty", ["easy", "medium", "hard"] as const),
    cells: values.number("cells", 1, model.MAX_PIECES),
    adjust: values.number("adjust", 1, model.MAX_PIECES),
    seed: values.number("seed", 0, model.MAX_SEED) ?? 1,
  };
}
