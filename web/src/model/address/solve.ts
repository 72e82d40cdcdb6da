// `#split`, `#pack` and `#rearrange`.

import { get } from "../../library/library.js";
import { readingOf } from "../rules.js";
import * as model from "../state.js";
import type { Rules, Solving } from "../state.js";
import { parsePieces, parseSource, parseTurning, spellTurning } from "./board.js";
import { type Values, spell, spellRule } from "./values.js";

export function spellSolving(solve: Solving): string {
  const { mode, board, options, rules, page } = solve;
  const own = {
    split: {
      pieces: rules.pieces,
      "any-shape": spellRule(rules.any_shape),
      sums: spellRule(rules.sums),
      "by-shape": rules.by_shape,
      bare: Boolean(readingOf(solve).reply?.bare),
    },
    pack: {
      set: rules.piece_set?.join(),
      empty: spellRule(rules.allow_empty),
      most: spellRule(rules.most),
      leave: rules.leave,
      "by-empty": rules.by_empty,
    },
    rearrange: {
      target: solve.target || null,
      pieces: rules.pieces,
      congruent: spellRule(rules.congruent),
    },
  }[mode];
  const shared = { fixed: rules.convention === "fixed", page: page > 1 && page };
  return spell(mode, { board, ...options, ...own, ...spellTurning(rules.turning), ...shared });
}

export function parseSolving(mode: Solving["mode"], values: Values): Solving {
  const { options } = parseSource(values, "");
  const rules: Rules = {
    turning: parseTurning(values),
    convention: values.flag("fixed") ? "fixed" : undefined,
    ...{ split: parseSplit, pack: parsePacking, rearrange: parseRearrangement }[mode](values),
  };
  const page = values.number("page", 1, model.MAX_PAGE) ?? 1;
  const solve = { ...model.FIRST.solve, mode, board: values.text("board"), options, rules, page };
  if (mode === "rearrange") return { ...solve, target: values.text("target") ?? "" };
  // A packing puzzle says itself what to do, unless only its board is wanted.
  const isPacked = mode === "pack" || (!values.flag("bare") && readingOf(solve).reply?.bare);
  return { ...solve, mode: isPacked ? "pack" : mode };
}

function parseSplit(values: Values): Rules {
  return {
    pieces: parsePieces(values),
    any_shape: values.rule("any-shape"),
    sums: values.rule("sums"),
    by_shape: values.flag("by-shape"),
  };
}

function parseRearrangement(values: Values): Rules {
  return { pieces: parsePieces(values), congruent: values.rule("congruent") };
}

function parsePacking(values: Values): Rules {
  const names = get("catalogue", null).sets.map(([name]) => name);
  const sets = (text: string): string[] | undefined => {
    const all = text ? text.split(",") : [];
    return all.every((name) => names.includes(name)) ? all : undefined;
  };
  return {
    piece_set: values.read("set", `one of ${names.join(", ")}`, sets),
    allow_empty: values.rule("empty"),
    most: values.rule("most"),
    leave: values.text("leave") || null,
    by_empty: values.flag("by-empty"),
  };
}
