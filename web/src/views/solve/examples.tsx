// Boards to start from.

import type { JSX } from "preact";

import calendar from "../../../../puzzles/calendar.txt";
import sphinx from "../../../../puzzles/sphinx.txt";
import { FIRST, type Solving } from "../../model/state.js";
import { editSolve } from "../../model/store.js";
import { Menu, type Option } from "../../widgets/controls.js";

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
      options={EXAMPLES}
      value={null}
      set={(example) => editSolve(example ? { ...FIRST.solve, ...example } : {})}
    />
  );
}
