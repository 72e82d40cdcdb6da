// The puzzles that the page invites a player to: that of the day, and the next after a win.

import { get } from "../library/library.js";
import { parseDesign } from "./address/board.js";
import { valuesOf } from "./address/values.js";
import { USUAL, designOfDay } from "./kinds.js";
import { opened, puzzleAt, recordOf, shelf } from "./shelf.js";
import { type Design, type Playing, freshSeed } from "./state.js";

/** A day's puzzle that was opened before is taken up again, even if the designer has changed. */
export function ofDay(play: Playing, day: string): Playing {
  const [address] = [...shelf.peek()].find(([, record]) => record.day === day) ?? [];
  return address ? opened(puzzleAt(address)) : { ...play, design: designOfDay(day), day };
}

export function designing({ game }: Playing, design: Design): Playing {
  return { game, design: { ...design, seed: freshSeed() } };
}

/** Another of Dudeney's while some are unsolved, or else a new puzzle of the same kind. */
export function next(play: Playing): Playing {
  const { puzzle } = play.game;
  if ("dudeney" in puzzle) {
    const numbers = get("catalogue", null).puzzles.map(([number]) => number);
    const open = numbers.filter(
      (it) => it !== puzzle.dudeney && !recordOf({ dudeney: it })?.solved,
    );
    const dudeney = open.find((it) => it > puzzle.dudeney) ?? open[0];
    if (dudeney) return opened({ dudeney });
  }
  return designing(play, designOf(play) ?? USUAL.value);
}

/** The design that is making the open puzzle, or that made it. */
export function designOf({ design, game }: Playing): Design | null {
  const address = recordOf(game.puzzle)?.design;
  return design ?? (address ? parseDesign(valuesOf(address), "6x6") : null);
}
