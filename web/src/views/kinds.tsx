// The menus of kinds and grades.

import type { JSX } from "preact";

import { GRADES, type Grade, type Offer, PUZZLES, find, kindOf } from "../model/kinds.js";
import { inForce } from "../model/rules.js";
import type { Design } from "../model/state.js";
import { Menu } from "../widgets/controls.js";

interface Props {
  value: Design;
  set: (changes: Partial<Design>) => void;
}

export function GradeMenu({ value, set }: Props): JSX.Element {
  const [offered, chosen] = [find(PUZZLES, value)?.grades ?? GRADES, value.difficulty ?? null];
  const grades = GRADES.filter((grade) => offered.includes(grade) || grade === chosen);
  return (
    <Menu<Grade | null>
      label="Grade"
      options={[
        { value: null, text: "Any grade" },
        ...grades.map((value) => ({ value, text: value.charAt(0).toUpperCase() + value.slice(1) })),
      ]}
      value={chosen}
      set={(difficulty) => set({ difficulty })}
    />
  );
}

export function KindMenu({ kinds, value, set }: Props & { kinds: Offer[] }): JSX.Element {
  const text = `Your board, in ${inForce(value).pieces ?? ""}`;
  const own = { text, value: kindOf(value), grades: GRADES };
  const chosen = find(kinds, value) ?? own;
  return (
    <Menu
      label="Kind of puzzle"
      options={(chosen === own ? [own, ...kinds] : kinds).map((it) => ({ ...it, value: it }))}
      value={chosen}
      set={({ value: kind, grades }) =>
        set({ ...kind, difficulty: grades.find((it) => it === value.difficulty) ?? null })
      }
    />
  );
}
