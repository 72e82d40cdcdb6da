// The board that goes with each sheet of Print.

import { LESSONS, PUZZLES, USUAL, find } from "./kinds.js";
import { hasFurtherRules } from "./rules.js";
import type { Printing } from "./state.js";

/** The user's own board stays if the sheet can follow its rules. Any other gives way to the menu's. */
export function withSheet(print: Printing, sheet: Printing["sheet"]): Printing {
  const { design } = print;
  if (sheet === print.sheet) return print;
  const isRefused = sheet === "book" && hasFurtherRules(design.source);
  const isOwn = !find([...LESSONS, ...PUZZLES], design) && !isRefused;
  const [kinds, usual] = sheet === "book" ? [PUZZLES, USUAL] : [LESSONS, LESSONS[0]];
  const isKept = sheet === "own" || isOwn || (print.sheet === "own" && find(kinds, design));
  return { ...print, sheet, design: isKept ? design : { ...design, ...usual?.value } };
}
