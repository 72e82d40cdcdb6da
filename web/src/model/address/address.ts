// The view that is shown, as `#view?name=value&...`, and back.

import * as model from "../state.js";
import type { Exploring, Printing, State } from "../state.js";
import { parseDesign, spellDesign } from "./board.js";
import { parsePlaying, spellPlaying } from "./play.js";
import { parseSolving, spellSolving } from "./solve.js";
import { type Values, quoted, spell, valuesOf } from "./values.js";

const FAMILIES = ["halves", "quarters", "pinwheels", "thirds", "sixths"] as const;

export function addressOf({ view, solve, explore, play, print }: State): string {
  switch (view) {
    case "home":
      return "#";
    case "solve":
      return spellSolving(solve);
    case "explore":
      return spell("count", {
        ...explore,
        draft: null,
        index: explore.index !== "1" && explore.index,
      });
    case "play":
      return spellPlaying(play);
    case "print":
      return spellPrinting(print);
  }
}

/** The changes that show an address, and what is wrong with it. See `parsePlaying` for `isKept`. */
export function parse(address: string, state: State, isKept: boolean): [Partial<State>, string[]] {
  const [, view = "", query] = /^#?([^?]*)\??(.*)$/s.exec(address) ?? [];
  const values = valuesOf(address);
  let changes: Partial<State> = { view: "home" };
  // With no view, a query has always been that of a split.
  if (view === "split" || view === "pack" || view === "rearrange" || (!view && query)) {
    const solve = parseSolving(view === "pack" || view === "rearrange" ? view : "split", values);
    const isSame =
      JSON.stringify(model.sourceOf(solve)) === JSON.stringify(model.sourceOf(state.solve));
    const [{ sketch }, { draft }] = [isSame ? state.solve : solve, state.solve];
    changes = { view: "solve", solve: { ...solve, sketch, draft } };
  } else if (view === "count") {
    changes = { view: "explore", explore: { ...state.explore, ...parseExploring(values) } };
  } else if (view === "play") {
    changes = { view: "play", play: parsePlaying(values, state.play, isKept) };
  } else if (view === "print") {
    changes = { view, print: parsePrinting(values, state.print) };
  } else if (view) {
    return [changes, [`there is no view ${quoted(view)}`]];
  }
  return [changes, values.complaints];
}

function parseExploring(values: Values): Omit<Exploring, "draft"> {
  const index = (text: string): string | undefined =>
    /^\d+$/.test(text) && BigInt(text) > 0n ? String(BigInt(text)) : undefined;
  return {
    family: values.choice("family", FAMILIES) ?? "halves",
    size: values.text("size") ?? "6",
    grid: values.choice("grid", ["hexagon"] as const) ?? null,
    fixed: values.flag("fixed"),
    index: values.read("index", "a whole number from 1", index) ?? "1",
    seed: values.number("seed", 0, model.MAX_SEED),
  };
}

function spellPrinting({ sheet, design, own, fixed, puzzles, paper, title }: Printing): string {
  const values = {
    lesson: { ...spellDesign(design), seed: null, fixed },
    book: { ...spellDesign(design), puzzles },
    own: spellDesign(own),
  }[sheet];
  return spell("print", { sheet, ...values, paper, title: title || null });
}

/** An address holds either the typed puzzles or the board of the other sheets, and the other stays. */
function parsePrinting(values: Values, before: Printing): Printing {
  const { print } = model.FIRST;
  const sheet = values.choice("sheet", ["lesson", "book", "own"]) ?? print.sheet;
  const design = parseDesign(values, print.design.source.text, 2);
  const { source, pieces, turning } = design;
  return {
    sheet,
    design: sheet === "own" ? before.design : design,
    own: sheet === "own" ? { source, pieces, turning } : before.own,
    fixed: values.flag("fixed"),
    puzzles:
      values.number("puzzles", 1, model.MAX_PUZZLES) ?? (sheet === "book" ? print : before).puzzles,
    paper: values.choice("paper", ["a4", "letter", "a5"]) ?? print.paper,
    title: values.text("title") ?? "",
  };
}
