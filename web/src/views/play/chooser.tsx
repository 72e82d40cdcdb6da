// The menus of puzzles: old, new, and those that were opened before.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { get } from "../../library/library.js";
import { spellPuzzle } from "../../model/address/game.js";
import { dateOf, today } from "../../model/calendar.js";
import { PUZZLES, USUAL } from "../../model/kinds.js";
import { designOf, designing, ofDay } from "../../model/next.js";
import { HALVES, forget, opened, puzzleAt, shelf } from "../../model/shelf.js";
import { type Design, FIRST, type Playing } from "../../model/state.js";
import { edit } from "../../model/store.js";
import { Button, Menu } from "../../widgets/controls.js";
import { reveal, showResult } from "../../widgets/reveal.js";
import { counted } from "../../words.js";
import { GradeMenu, KindMenu } from "../kinds.js";

/** The names of the page's own puzzles, by their addresses. */
function builtIn(): Map<string, string> {
  const all = new Map<string, string>([HALVES]);
  for (const [dudeney, title] of get("catalogue", null).puzzles) {
    all.set(spellPuzzle({ dudeney }), `${dudeney}. ${title}`);
  }
  return all;
}

/** The same for every puzzle: the page's own first, and then the newest. */
function names(): Map<string, string> {
  const all = builtIn();
  for (const [address, { name }] of [...shelf.value].sort(([, a], [, b]) => b.added - a.added)) {
    if (!all.has(address)) all.set(address, name);
  }
  return all;
}

export function begin(play: Playing): void {
  edit({ play });
  showResult();
}

export function Chooser({ play }: { play: Playing }): JSX.Element {
  const [wanted, setWanted] = useState<Design>(USUAL.value);
  const wish = (changes: Partial<Design>): void => setWanted({ ...wanted, ...changes });
  // The menus follow the open puzzle, so that “Design it” gives another of its kind and grade.
  const design = designOf(play);
  useLayoutEffect(() => {
    if (design) setWanted(design);
  }, [JSON.stringify(design)]);
  const { puzzle } = play.game;
  const isOwn = !play.design && !builtIn().has(spellPuzzle(puzzle));
  function drop(): void {
    edit({ play: opened(FIRST.play.game.puzzle) });
    forget(puzzle);
  }
  const options = [...names()].map(([value, name]) => ({
    value,
    text: name + (shelf.value.get(value)?.solved ? " ✓" : ""),
  }));
  return (
    <section class="panel chooser" aria-label="Choose a puzzle">
      <div class="row">
        <Button onClick={() => begin(ofDay(play, today()))}>Today’s puzzle</Button>
        <Menu
          label="Puzzle"
          options={options}
          value={spellPuzzle(puzzle)}
          set={(address) => {
            edit({ play: opened(puzzleAt(address)) });
            reveal(document.getElementById("result"));
          }}
        />
        <Button isOff={!isOwn} onClick={drop}>
          Forget it
        </Button>
      </div>
      <div class="row">
        <KindMenu kinds={PUZZLES} value={wanted} set={wish} />
        <GradeMenu value={wanted} set={wish} />
        <Button isMain onClick={() => begin(designing(play, wanted))}>
          Design it
        </Button>
      </div>
    </section>
  );
}

export function Solved(): JSX.Element | null {
  const solved = [...names()]
    .flatMap(([address, name]) => {
      const day = shelf.value.get(address)?.solved;
      return day ? [{ address, name, day }] : [];
    })
    .sort((a, b) => b.day.localeCompare(a.day));
  if (solved.length === 0) return null;
  return (
    <details class="record">
      <summary>You have solved {counted(solved.length, "puzzle")}</summary>
      <ul>
        {solved.map(({ name, day }) => (
          <li>
            {name} <span class="help">Solved on {dateOf(day)}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
