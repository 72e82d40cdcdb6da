// `#play`: a game, a design or the puzzle of a day.

import { dayNumber, today } from "../calendar.js";
import { ofDay } from "../next.js";
import { opened, recordOf } from "../shelf.js";
import type { Playing } from "../state.js";
import { parseDesign, spellDesign } from "./board.js";
import { parseProgress, parsePuzzle, soundFinds, spellGame, spellPuzzle } from "./game.js";
import { type Values, spell } from "./values.js";

export function spellPlaying({ game, design, day }: Playing): string {
  return design ? spell("play", day ? { day } : spellDesign(design)) : spellGame(game);
}

/** An address that `isKept` was written by this page, and may be older than the stored game. */
export function parsePlaying(values: Values, play: Playing, isKept: boolean): Playing {
  const day = values.read("day", "today, or a date such as 2027-01-31", (text) =>
    text === "today" ? today() : Number.isNaN(dayNumber(text)) ? undefined : text,
  );
  if (day) return ofDay(play, day);
  if (values.text("seed") !== null) return { game: play.game, design: parseDesign(values, "6x6") };
  const puzzle = parsePuzzle(values);
  const [known, given] = [opened(puzzle), parseProgress(values, puzzle)];
  if (spellGame(given) === spellPuzzle(puzzle) || (isKept && recordOf(puzzle))) return known;
  const finds = soundFinds(puzzle, [...given.finds, ...known.game.finds]);
  const gifts = Math.max(given.gifts, known.game.gifts);
  return { game: { ...given, finds, gifts }, design: null };
}
