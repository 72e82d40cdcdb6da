// `#split` and `#pack`.

import { ask, get } from "../../library/library.js";
import type { Source } from "../../library/protocol.js";
import * as model from "../state.js";
import type { Solving } from "../state.js";
import { parseSource } from "./board.js";
import { type Values, spell } from "./values.js";

function hasPieces(source: Source): boolean {
  return Boolean(ask("read", source).reply?.given.length);
}

export function spellSolving(solve: Solving): string {
  const { mode, board, blank, grid, pieces, set, empty, most, leave, byEmpty, fixed, page } = solve;
  const own =
    mode === "split"
      ? { pieces, bare: hasPieces(model.sourceOf(solve)) }
      : { set, empty, most, leave: leave || null, "by-empty": byEmpty };
  const shared = { "no-flip": !solve.flip, fixed, page: page > 1 && page };
  return spell(mode, { board, blank, grid, ...own, ...shared });
}

export function parseSolving(mode: Solving["mode"], values: Values): Solving {
  const source = parseSource(values, "");
  const solve: Solving = {
    ...model.FIRST.solve,
    mode,
    board: values.text("board"),
    blank: source.blank,
    grid: source.grid,
    flip: !values.flag("no-flip"),
    fixed: values.flag("fixed"),
    page: values.number("page", 1, model.MAX_PAGE) ?? 1,
  };
  if (mode === "split") {
    const pieces = values.number("pieces", 1, model.MAX_PIECES) ?? solve.pieces;
    // A packing puzzle says itself what to do, unless only its board is wanted.
    return { ...solve, pieces, mode: !values.flag("bare") && hasPieces(source) ? "pack" : mode };
  }
  return {
    ...solve,
    set: values.choice("set", ["", ...get("catalogue", null).sets.map(([name]) => name)]),
    empty: values.flag("empty"),
    most: values.flag("most"),
    leave: values.text("leave") ?? "",
    byEmpty: values.flag("by-empty"),
  };
}
