// The view that is shown, as `#view?name=value&...`, and back.

import { ask, get } from "../library/library.js";
import type { Commission, Print, Puzzle, Source } from "../library/protocol.js";
import * as model from "./state.js";
import type { Exploring, Game, Playing, Solving, State } from "./state.js";
import { type Spelling, Values, parseSides, quoted, spell, spellSides } from "./values.js";

const GRIDS = ["square", "triangle", "hexagon", "quarter-square"] as const;
const FAMILIES = ["halves", "quarters", "pinwheels", "thirds", "sixths"] as const;
/** The colours, in their order. */
const LETTERS = "ABCDEFGH";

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

export function hasPieces(source: Source): boolean {
  return Boolean(ask("read", source).reply?.given.length);
}

function parseSource(values: Values, otherwise: string): Source {
  const text = values.text("board") ?? otherwise;
  const blank = values.choice("blank", ["hole", "cell"]);
  return { ...model.typed(text), blank, grid: values.choice("grid", GRIDS) };
}

function spellSolving(solve: Solving): string {
  const { mode, board, blank, grid, pieces, set, empty, most, leave, byEmpty, fixed, page } = solve;
  const own =
    mode === "split"
      ? { pieces, bare: hasPieces(model.sourceOf(solve)) }
      : { set, empty, most, leave: leave || null, "by-empty": byEmpty };
  const shared = { "no-flip": !solve.flip, fixed, page: page > 1 && page };
  return spell(mode, { board, blank, grid, ...own, ...shared });
}

function parseSolving(mode: Solving["mode"], values: Values): Solving {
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

function valuesOf({ source: { text, blank, grid }, flip, ...rest }: Commission): Spelling {
  return { board: text, blank, grid, "no-flip": !flip, ...rest };
}

function parseCommission(values: Values, board: string, pieces: number): Commission {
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

function spellGame({ puzzle, colours, walls, joins, finds, cuts, shown }: Game): string {
  const cells = ask("table", puzzle).reply?.layout.tiles ?? [];
  const letters = cells.map((_, tile) => LETTERS[colours[tile] ?? -1] ?? "-").join("");
  const progress = {
    colours: /\w/.test(letters) && letters,
    walls: spellSides(walls) || null,
    joins: spellSides(joins) || null,
    cuts: cuts || null,
    shown: shown || null,
    finds: finds.map(spellSides).join(".") || null,
  };
  if ("dudeney" in puzzle) return spell("play", { puzzle: puzzle.dudeney, ...progress });
  const { source, pieces, flip } = puzzle.split;
  const { text, blank, grid } = source;
  return spell("play", { board: text, blank, grid, pieces, "no-flip": !flip, ...progress });
}

function parsePlaying(values: Values, play: Playing): Playing {
  if (values.text("seed") !== null)
    return { ...play, commission: parseCommission(values, "6x6", 4) };
  let puzzle: Puzzle;
  if (values.text("board") !== null) {
    const split = {
      source: parseSource(values, "6x6"),
      pieces: values.number("pieces", 1, model.MAX_PIECES) ?? 4,
      flip: !values.flag("no-flip"),
    };

    puzzle = { split };
  } else {
    const numbers = get("catalogue", null).puzzles.map(([number]) => String(number));
    puzzle = { dudeney: Number(values.choice("puzzle", numbers) ?? 289) };
  }
  return model.opened(play, puzzle, parseProgress(values, puzzle));
}

function parseProgress(values: Values, puzzle: Puzzle): Omit<Game, "puzzle"> {
  const { tiles = [], sides = [] } = ask("table", puzzle).reply?.layout ?? {};
  const colours = (text: string): Game["colours"] | undefined =>
    text.length === tiles.length && /^[A-H-]*$/.test(text)
      ? Array.from(text, (letter) => (letter === "-" ? null : LETTERS.indexOf(letter)))
      : undefined;
  const lines = (name: string): number[] =>
    values.read(name, "some lines of this board", (text) => parseSides(text, sides.length)) ?? [];
  const stored = values.text("finds")?.split(".") ?? [];
  const given = stored.map((text) => parseSides(text, sides.length) ?? []);
  const finds = ask("finds", { puzzle, finds: given }).reply?.map((find) => find.cuts) ?? [];
  if (finds.length < stored.length) {
    values.complain(`only ${finds.length} of the ${stored.length} “finds” are different answers`);
  }
  return {
    colours:
      values.read("colours", `${tiles.length} letters from A to H, or hyphens`, colours) ?? [],
    walls: lines("walls"),
    joins: lines("joins"),
    cuts: values.number("cuts", 0, sides.length) ?? 0,
    shown: values.number("shown", 0, tiles.length) ?? 0,
    finds,
  };
}
