// The jobs that make the pages of a sheet.

import { useEffect, useState } from "preact/hooks";

import { seriesCommand } from "../../library/commands.js";
import { type Job, useJob } from "../../library/jobs.js";
import { ask } from "../../library/library.js";
import { askedOf, commissionOf, inForce } from "../../model/rules.js";
import { type Design, type Printing, typed } from "../../model/state.js";

/** The library solves the puzzles again whenever it sets them, so typing must pause for this long. */
const PAUSE_MS = 700;
/** The designer's first letters, and their symbols in a book. A square would be read as a plain cell. */
const [LETTERS, SYMBOLS] = ["PQRSTUVWYZ", "★●▲♥✚◆♠♣▼✦"];

/** A text as it was when the typing last paused. */
function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => settle(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** Naming the symbols in the design would fix how many it uses, and some grades would then fail. */
function withSymbols(puzzles: string, { source, marks }: Design): string {
  const cells = ask("read", [source, null]).reply?.board.cells ?? [];
  if (marks || cells.some(([, , label]) => label)) return puzzles;
  return puzzles.replace(/^\/\/.*|[A-Z]/gm, (found) => SYMBOLS[LETTERS.indexOf(found)] ?? found);
}

/** The last of the jobs sets the pages. A title, an author or a paper changes only that one. */
export function usePress(print: Printing): { jobs: Job[]; isBusy: boolean } {
  const { sheet, design, own, fixed, puzzles, paper } = print;
  const [title, name] = [useSettled(print.title), useSettled(print.author)];
  const [press, author] = [{ paper, title: title.trim() || null }, name.trim() || null];
  const { source, request } = askedOf(design);
  const convention = fixed ? ("fixed" as const) : undefined;
  const lesson = useJob(
    "lesson",
    sheet === "lesson" ? [{ source, request: { ...request, convention } }, press] : null,
  );
  const commission = sheet === "book" ? commissionOf({ ...design, puzzles }) : null;
  const series = {
    ...useJob("series", commission),
    command: commission ? seriesCommand(commission, { ...press, author }) : "",
  };
  const designed = series.reply?.length
    ? { source: typed(withSymbols(series.reply.join("\n\n"), design)), request: { author } }
    : null;
  // A second answer is no reason to print nothing; the book then says so.
  const rules = { pieces: inForce(own).pieces, turning: own.turning, allow_several: true, author };
  const contents = sheet === "own" ? { source: own.source, request: rules } : designed;
  const book = useJob("book", contents && [contents, press]);
  const jobs = { lesson: [lesson], book: designed ? [series, book] : [series], own: [book] }[sheet];
  const isTyping = title !== print.title || name !== print.author;
  return { jobs, isBusy: isTyping || jobs.some((job) => job.status === "running") };
}
