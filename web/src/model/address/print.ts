// `#print`: a class sheet, or a book of new or typed puzzles.

import { withSheet } from "../sheets.js";
import { type Cutting, FIRST, MAX_PUZZLES, type Printing } from "../state.js";
import { parseDesign, spellDesign } from "./board.js";
import { type Values, spell } from "./values.js";

export function spellPrinting(print: Printing): string {
  const { sheet, design, own, fixed, mixed, puzzles, paper } = print;
  const [title, author] = [print.title || null, print.author || null];
  const values = {
    lesson: { ...spellDesign(design), seed: null, fixed },
    book: { ...(mixed ? { mixed, seed: design.seed } : spellDesign(design)), puzzles },
    own: spellDesign(own),
  }[sheet];
  return spell("print", { sheet, ...values, paper, title, author: sheet !== "lesson" && author });
}

/** An address speaks of one sheet, and what belongs only to the others stays. */
export function parsePrinting(values: Values, before: Printing): Printing {
  const { print } = FIRST;
  const named = values.choice("sheet", ["lesson", "book", "own"]);
  if (values.hasOnly("sheet")) return withSheet(before, named ?? before.sheet);
  const sheet = named ?? print.sheet;
  const design = parseDesign(values, print.design.source.text, 2);
  const mixed = values.rule("mixed") ?? (sheet !== "book" && before.mixed);
  const designs = {
    lesson: design,
    book: mixed ? { ...before.design, seed: design.seed } : design,
  };
  return {
    sheet,
    mixed,
    design: sheet === "own" ? before.design : designs[sheet],
    own: sheet === "own" ? parseOwn(values, design, before.own) : before.own,
    fixed: values.rule("fixed") ?? (sheet === "lesson" ? print : before).fixed,
    puzzles:
      values.number("puzzles", 1, MAX_PUZZLES) ?? (sheet === "book" ? print : before).puzzles,
    paper: values.choice("paper", ["a4", "letter", "a5", "6x9"]) ?? print.paper,
    title: values.text("title") ?? "",
    author: values.text("author") ?? (sheet === "lesson" ? before : print).author,
  };
}

/** The typed puzzles stay unless the address has others. */
function parseOwn(values: Values, { source, pieces, turning }: Cutting, before: Cutting): Cutting {
  if (values.text("board") !== null) return { source, pieces, turning };
  return {
    ...before,
    ...(values.text("pieces") !== null && { pieces }),
    ...(turning && { turning }),
  };
}
