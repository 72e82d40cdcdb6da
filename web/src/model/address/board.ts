// The values of a board, and of a design on it, which several views share.

import type { Commission, Source } from "../../library/protocol.js";
import * as model from "../state.js";
import type { Spelling, Values } from "./values.js";

const GRIDS = ["square", "triangle", "hexagon", "quarter-square"] as const;

export function parseSource(values: Values, otherwise: string): Source {
  const text = values.text("board") ?? otherwise;
  const blank = values.choice("blank", ["hole", "cell"]);
  return { ...model.typed(text), blank, grid: values.choice("grid", GRIDS) };
}

export function valuesOf({ source: { text, blank, grid }, flip, ...rest }: Commission): Spelling {
  return { board: text, blank, grid, "no-flip": !flip, ...rest };
}

export function parseCommission(values: Values, board: string, pieces: number): Commission {
  return {
    source: parseSource(values, board),
    pieces: values.number("pieces", 1, model.MAX_PIECES) ?? pieces,
    flip: !values.flag("no-flip"),
    marks: values.text("marks"),
    difficulty: values.choice("difficulty", ["easy", "medium", "hard"]),
    cells: values.number("cells", 1, model.MAX_PIECES),
    adjust: values.number("adjust", 1, model.MAX_PIECES),
    seed: values.number("seed", 0, model.MAX_SEED) ?? 1,
  };
}
