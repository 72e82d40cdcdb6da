// The kinds of puzzle that the menus offer.

import type { JSX } from "preact";

import { inForce } from "../model/rules.js";
import { type Design, typed } from "../model/state.js";
import { Menu, type Option } from "../widgets/controls.js";

/** A board, its pieces and its marks. */
export type Kind = Omit<Design, "seed" | "difficulty">;

const ODD = "#####\n#####\n##.##\n#####\n#####";

function kind(text: string, board: string, pieces: number, rest?: Partial<Kind>): Option<Kind> {
  return {
    text,
    value: kindOf({ source: typed(board), pieces, turning: null, ...rest }),
  };
}

export const LESSONS = [
  kind("4x4 in two", "4x4", 2),
  kind("4x4 in four", "4x4", 4),
  kind("5x5 without its centre, in two", ODD, 2),
  kind("5x5 without its centre, in four", ODD, 4),
  kind("6x6 in four", "6x6", 4),
  kind("A hexagon of triangles, in three", "hexagon:2", 3),
];

export const USUAL = kind("6x6 in four", "6x6", 4);

export const PUZZLES = [
  kind("4x4 in two", "4x4", 2),
  kind("6x6 in two", "6x6", 2),
  USUAL,
  kind("8x8 in four", "8x8", 4),
  kind("Triangles in three", "hexagon:3", 3),
  kind("Hexagons in two", "4x6", 2, { source: typed("4x6", { grid: "hexagon" }) }),
  kind("An odd shape in two", "6x6", 2, { cells: 20 }),
  kind("An odd shape in three", "6x6", 3, { cells: 24 }),
  kind("An odd shape in four", "6x6", 4, { cells: 28 }),
];

const GRADES: Option<Design["difficulty"]>[] = [
  { value: null, text: "Any grade" },
  { value: "easy", text: "Easy" },
  { value: "medium", text: "Medium" },
  { value: "hard", text: "Hard" },
];

export function GradeMenu(props: {
  value: Design["difficulty"];
  set: (grade: Design["difficulty"]) => void;
}): JSX.Element {
  return <Menu label="Grade" options={GRADES} value={props.value ?? null} set={props.set} />;
}

export function kindOf({
  source,
  pieces,
  turning,
  marks = null,
  cells = null,
  adjust = null,
}: Kind): Kind {
  return { source, pieces, turning, marks, cells, adjust };
}

export function find(kinds: Option<Kind>[], wanted: Kind): Option<Kind> | undefined {
  return kinds.find(
    ({ value }) => JSON.stringify(kindOf(value)) === JSON.stringify(kindOf(wanted)),
  );
}

interface Props {
  kinds: Option<Kind>[];
  value: Kind;
  set: (changes: Partial<Design>) => void;
}

export function KindMenu({ kinds, value, set }: Props): JSX.Element {
  const own = { text: `Your board, in ${inForce(value).pieces ?? ""}`, value: kindOf(value) };
  const chosen = find(kinds, value) ?? own;
  return (
    <Menu
      label="Kind of puzzle"
      options={chosen === own ? [own, ...kinds] : kinds}
      value={chosen.value}
      // An invented outline seldom comes in every grade.
      set={(kind) => set(kind.cells ? { ...kind, difficulty: null } : kind)}
    />
  );
}
