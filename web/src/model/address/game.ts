// The values of `#play` that hold a puzzle and its game.

import { ask, get } from "../../library/library.js";
import type { Guide, Puzzle } from "../../library/protocol.js";
import { askedOf, cuttingOf } from "../rules.js";
import type { Game } from "../state.js";
import { parseCutting, spellDesign } from "./board.js";
import { type Spelling, type Values, parseSides, spell, spellSides } from "./values.js";

/** The colours, in their order. */
const LETTERS = "ABCDEFGH";
const MOST_STEPS = 100_000;

export function spellPuzzle(puzzle: Puzzle, progress: Spelling = {}): string {
  if ("dudeney" in puzzle) return spell("play", { puzzle: puzzle.dudeney, ...progress });
  return spell("play", { ...spellDesign(cuttingOf(puzzle.split)), ...progress });
}

export function spellGame(game: Game): string {
  const { puzzle, colours, walls, joins, finds, cuts, shown, begun, told, guides } = game;
  const cells = ask("table", puzzle).reply?.layout.tiles ?? [];
  const letters = cells.map((_, tile) => LETTERS[colours[tile] ?? -1] ?? "-").join("");
  return spellPuzzle(puzzle, {
    colours: /\w/.test(letters) && letters,
    walls: spellSides(walls) || null,
    joins: spellSides(joins) || null,
    cuts: cuts || null,
    shown: shown || null,
    "begun-cuts": (cuts + shown > 0 && spellSides(begun[0])) || null,
    "begun-joins": (cuts + shown > 0 && spellSides(begun[1])) || null,
    told: told || null,
    guides: guides.map((guide) => Object.entries(guide).flat(3).join("_")).join("*") || null,
    finds: finds.map(spellSides).join(".") || null,
    gifts: game.gifts || null,
  });
}

export function parsePuzzle(values: Values): Puzzle {
  if (values.text("board") !== null) return { split: askedOf(parseCutting(values, "6x6")) };
  const numbers = get("catalogue", null).puzzles.map(([number]) => String(number));
  return { dudeney: Number(values.choice("puzzle", numbers) ?? 289) };
}

export function soundFinds(puzzle: Puzzle, finds: number[][]): number[][] {
  return ask("finds", [puzzle, finds]).reply?.map((find) => find.cuts) ?? [];
}

function parseGuides(text: string): Guide[] | undefined {
  const guides = text.split("*").map((guide): Guide | undefined => {
    const [kind, ...words] = guide.split("_");
    const [x = NaN, y = NaN, u = NaN, v = NaN] = words.map(Number);
    if (kind === "centre") return Number.isFinite(x + y) ? { centre: [x, y] } : undefined;
    const ends: [[number, number], [number, number]] = [
      [x, y],
      [u, v],
    ];
    if (!Number.isFinite(x + y + u + v)) return undefined;
    return kind === "axis" ? { axis: ends } : kind === "arrow" ? { arrow: ends } : undefined;
  });
  return guides.every((guide) => guide !== undefined) ? guides : undefined;
}

export function parseProgress(values: Values, puzzle: Puzzle): Game {
  const { tiles = [], sides = [] } = ask("table", puzzle).reply?.layout ?? {};
  const colours = (text: string): Game["colours"] | undefined =>
    text.length === tiles.length && /^[A-H-]*$/.test(text)
      ? Array.from(text, (letter) => (letter === "-" ? null : LETTERS.indexOf(letter)))
      : undefined;
  const lines = (name: string): number[] =>
    values.read(name, "some lines of this board", (text) => parseSides(text, sides.length)) ?? [];
  const stored = values.text("finds")?.split(".") ?? [];
  const given = stored.map((text) => parseSides(text, sides.length) ?? []);
  const finds = soundFinds(puzzle, given);
  if (finds.length < stored.length) {
    values.complain(`only ${finds.length} of the ${stored.length} “finds” are different answers`);
  }
  return {
    puzzle,
    finds,
    gifts: Math.min(values.number("gifts", 0, MOST_STEPS) ?? 0, finds.length),
    colours:
      values.read("colours", `${tiles.length} letters from A to H, or hyphens`, colours) ?? [],
    walls: lines("walls"),
    joins: lines("joins"),
    cuts: values.number("cuts", 0, sides.length) ?? 0,
    shown: values.number("shown", 0, tiles.length) ?? 0,
    begun: [lines("begun-cuts"), lines("begun-joins")],
    told: values.number("told", 0, MOST_STEPS) ?? 0,
    guides: values.read("guides", "marks such as centre_3_3", parseGuides) ?? [],
  };
}
