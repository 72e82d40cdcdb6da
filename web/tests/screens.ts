import { readFileSync } from "node:fs";

import { ROOT } from "./support.js";

const CALENDAR = readFileSync(`${ROOT}/puzzles/calendar.txt`, "utf8");

/** For each screen, its address and some words that show when it is ready. */
export const SCREENS: Record<string, [string, string]> = {
  home: ["#", "48 ways"],
  split: ["#split?board=6x8&pieces=4", "1 to 12 of 145"],
  triangles: ["#pack?board=rhombus:3x4&set=tetriamonds&empty=yes", "A complete search"],
  header: [
    `#split?board=${encodeURIComponent("// boardcut: 2 pieces, no-flip\n#..#\n#..#\n####")}`,
    "No answer",
  ],
  rearrange: ["#rearrange?board=4x9", "A complete search"],
  count: ["#count?family=quarters&size=6", "counts 37 where the eye sees 48"],
  large: ["#count?family=halves&size=24&colour=red", "boardcut count halves 24"],
  play: ["#play?puzzle=289&cuts=2&colours=AAAAABAAABBBCCABBBCCCDBBCCCDDDCDDDDD", "Not yet"],
  hunt: ["#play?puzzle=290&shown=1", "found 1 of the 15"],
  calendar: [`#pack?leave=Oct,6&board=${encodeURIComponent(CALENDAR)}`, "7 ways"],
  lesson: ["#print?sheet=lesson", "2 pages"],
  book: ["#print?sheet=book&board=4x4&puzzles=4", "pages."],
  mixture: ["#print?sheet=book&mixed=yes&puzzles=2", "pages."],
  own: ["#print?sheet=own", "pages."],
  sentence: ["#play?puzzle=294&shown=2", "The hints lead"],
};
