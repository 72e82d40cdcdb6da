// Boards to start from.

import type { JSX } from "preact";

import calendar from "../../../../puzzles/calendar.txt";
import carpet from "../../../../puzzles/carpet.txt";
import sphinx from "../../../../puzzles/sphinx.txt";
import { FIRST, type Solving } from "../../model/state.js";
import { editSolve } from "../../model/store.js";
import { Menu, type Option } from "../../widgets/controls.js";

const ORCHARD = "#####\n#####\n####T\n#T##T\n#T##T";
const NUMBERS = "18  8  7 13\n16  7  4 13\n11 11 12  4";
const BEGUN = "// cuts: r1c1-r2c1, r1c2-r2c2, r3c2-r4c2\n#####\n#####\n#####\n#####";

function today(): string {
  const now = new Date();
  return `${now.toLocaleString("en-US", { month: "short" })},${now.getDate()}`;
}

const EXAMPLES: Option<Partial<Solving> | null>[] = [
  { text: "Start from…", value: null },
  { text: "Squares", value: { board: "6x6" } },
  { text: "Triangles", value: { board: "hexagon:2", rules: { pieces: 3 } } },
  { text: "Hexagons", value: { board: "4x4", options: { grid: "hexagon" } } },
  { text: "The sphinx, in four", value: { board: sphinx } },
  {
    text: "One tree for each child",
    value: { board: ORCHARD, rules: { pieces: 5, any_shape: true } },
  },
  {
    text: "Numbers with equal sums",
    value: { board: NUMBERS, rules: { pieces: 2, any_shape: true, sums: true } },
  },
  { text: "Halves with given cuts", value: { board: BEGUN, rules: { pieces: 2 } } },
  { text: "The carpet, into a square", value: { mode: "rearrange", board: carpet } },
  { text: "Pentominoes in a box", value: { mode: "pack", board: "5x12" } },
  { text: "Hexiamonds in a rhombus", value: { mode: "pack", board: "rhombus:4x9" } },
  {
    text: "Today’s calendar puzzle",
    value: { mode: "pack", board: calendar, rules: { leave: today() } },
  },
  {
    text: "The densest packing",
    value: {
      mode: "pack",
      board: "board 7x7\n\npiece cross x*\n.#.\n###\n.#.",
      rules: { most: true },
    },
  },
];

export function Examples(): JSX.Element {
  return (
    <Menu
      label="Start from an example"
      isDrastic
      options={EXAMPLES}
      value={null}
      set={(example) =>
        editSolve(example ? { ...FIRST.solve, draftRules: undefined, ...example } : {})
      }
    />
  );
}
