// The view that is shown, as `#view?name=value&...`, and back.

import * as model from "../state.js";
import type { Exploring, State } from "../state.js";
import { parsePlaying, spellPlaying } from "./play.js";
import { parsePrinting, spellPrinting } from "./print.js";
import { parseSolving, spellSolving } from "./solve.js";
import { type Values, quoted, spell, valuesOf } from "./values.js";

const MODES = ["split", "pack", "rearrange"] as const;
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
  const mode = MODES.find((mode) => mode === view);
  // An address with no values only opens its view, and leaves the work that is there.
  if (mode && !query) {
    changes = { view: "solve", solve: model.withMode(state.solve, mode) };
  } else if (view === "count" && !query) {
    changes = { view: "explore" };
  } else if (mode ?? (!view && query)) {
    // With no view, a query has always been that of a split.
    const solve = parseSolving(mode ?? "split", values);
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
