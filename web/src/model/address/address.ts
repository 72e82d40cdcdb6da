// The view that is shown, as `#view?name=value&...`, and back.

import type { Print } from "../../library/protocol.js";
import * as model from "../state.js";
import type { Exploring, State } from "../state.js";
import { parseCommission, valuesOf } from "./board.js";
import { parsePlaying, spellGame } from "./play.js";
import { parseSolving, spellSolving } from "./solve.js";
import { Values, quoted, spell } from "./values.js";

const FAMILIES = ["halves", "quarters", "pinwheels", "thirds", "sixths"] as const;

export function addressOf({ view, solve, explore, play, print }: State): string {
  switch (view) {
    case "home":
      return "#";
    case "solve":
      return spellSolving(solve);
    case "explore":
      return spell("count", { ...explore, index: explore.index !== "1" && explore.index });
    case "play":
      return play.commission ? spell("play", valuesOf(play.commission)) : spellGame(play.game);
    case "print":
      return spellPrinting(print);
  }
}

/** The changes that show an address, and what is wrong with it. */
export function parse(address: string, state: State): [Partial<State>, string[]] {
  const [, view = "", query] = /^#?([^?]*)\??(.*)$/s.exec(address) ?? [];
  const values = new Values(new URLSearchParams(query));
  let changes: Partial<State> = { view: "home" };
  // With no view, a query has always been that of a split.
  if (view === "split" || view === "pack" || (!view && query)) {
    const solve = parseSolving(view === "pack" ? view : "split", values);
    const isSame =
      JSON.stringify(model.sourceOf(solve)) === JSON.stringify(model.sourceOf(state.solve));
    const { sketch, draft } = isSame ? state.solve : solve;
    changes = { view: "solve", solve: { ...solve, sketch, draft } };
  } else if (view === "count") {
    changes = { view: "explore", explore: parseExploring(values) };
  } else if (view === "play") {
    changes = { view: "play", play: parsePlaying(values, state.play) };
  } else if (view === "print") {
    changes = { view, print: parsePrinting(values) };
  } else if (view) {
    return [changes, [`there is no view ${quoted(view)}`]];
  }
  return [changes, values.complaints];
}

function parseExploring(values: Values): Exploring {
  const index = (text: string): string | undefined =>
    /^\d+$/.test(text) && BigInt(text) > 0n ? String(BigInt(text)) : undefined;
  return {
    family: values.choice("family", FAMILIES) ?? "halves",
    size: values.text("size") ?? "6",
    fixed: values.flag("fixed"),
    index: values.read("index", "a whole number from 1", index) ?? "1",
    seed: values.number("seed", 0, model.MAX_SEED),
  };
}

function spellPrinting({ sheet, commission, puzzles, paper, title }: Print): string {
  const book = sheet === "book" ? { puzzles } : { seed: null };
  return spell("print", { sheet, ...valuesOf(commission), ...book, paper, title: title || null });
}

function parsePrinting(values: Values): Print {
  const { print } = model.FIRST;
  return {
    sheet: values.choice("sheet", ["lesson", "book", "own"]) ?? print.sheet,
    commission: parseCommission(values, print.commission.source.text, print.commission.pieces),
    puzzles: values.number("puzzles", 1, model.MAX_PUZZLES) ?? print.puzzles,
    paper: values.choice("paper", ["a4", "letter", "a5"]) ?? print.paper,
    title: values.text("title") ?? "",
  };
}
