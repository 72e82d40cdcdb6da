// The menus of puzzles: old, new, and those that were opened before.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { ask, get } from "../../library/library.js";
import type { Puzzle } from "../../library/protocol.js";
import { askedOf, cuttingOf, inForce } from "../../model/rules.js";
import { type Design, type Playing, freshSeed, nameOf, opened, typed } from "../../model/state.js";
import { edit } from "../../model/store.js";
import { Button, Menu, type Option } from "../../widgets/controls.js";
import { showResult } from "../../widgets/reveal.js";
import { GradeMenu, KindMenu, PUZZLES, USUAL } from "../kinds.js";

const FIRST_HUNT: Puzzle = { split: askedOf({ source: typed("4x4"), pieces: 2, turning: null }) };

function describe(puzzle: Puzzle): string {
  const cells = ask("table", puzzle).reply?.layout.tiles ?? [];
  const marks = [...new Set(cells.map((cell) => cell.label ?? ""))].sort().join("").slice(0, 8);
  const pieces = "split" in puzzle ? inForce(cuttingOf(puzzle.split)).pieces : 0;
  return `Yours: ${cells.length} cells in ${pieces ?? ""}${marks && `, with ${marks}`}`;
}

export function Chooser({ play }: { play: Playing }): JSX.Element {
  const [wanted, setWanted] = useState<Design>(USUAL.value);
  const wish = (changes: Partial<Design>): void => setWanted({ ...wanted, ...changes });
  const puzzles = new Map<string, Option<Puzzle>>();
  const offer = (value: Puzzle, text: () => string): void => {
    if (!puzzles.has(nameOf(value))) puzzles.set(nameOf(value), { value, text: text() });
  };
  offer(FIRST_HUNT, () => "The halves of 4x4");
  for (const [dudeney, title] of get("catalogue", null).puzzles) {
    offer({ dudeney }, () => `${dudeney}. ${title}`);
  }
  // In an order that choosing among them does not change.
  const own = [play.game, ...play.shelf].map((game) => game.puzzle);
  own.sort((a, b) => nameOf(a).localeCompare(nameOf(b)));
  for (const puzzle of own) offer(puzzle, () => describe(puzzle));

  function design(): void {
    edit({ play: { ...play, design: { ...wanted, seed: freshSeed() } } });
    showResult();
  }
  return (
    <section class="panel chooser" aria-label="Choose a puzzle">
      <Menu
        label="Puzzle"
        options={[...puzzles.values()]}
        value={puzzles.get(nameOf(play.game.puzzle))?.value ?? FIRST_HUNT}
        set={(puzzle) => edit({ play: opened(play, puzzle) })}
      />
      <div class="row">
        or
        <KindMenu kinds={PUZZLES} value={wanted} set={wish} />
        <GradeMenu value={wanted.difficulty} set={(difficulty) => wish({ difficulty })} />
        <Button isMain onClick={design}>
          Design it
        </Button>
      </div>
    </section>
  );
}
