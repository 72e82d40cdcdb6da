// The jobs that make the pages of a sheet.

import { useEffect, useState } from "preact/hooks";

import { mixtureCommand, seriesCommand } from "../../library/commands.js";
import { type Job, useJob } from "../../library/jobs.js";
import { askedOf, commissionOf, inForce } from "../../model/rules.js";
import { type Printing, typed } from "../../model/state.js";

/** The library solves the puzzles again whenever it sets them, so typing must pause for this long. */
const PAUSE_MS = 700;

/** A text as it was when the typing last paused. */
function useSettled(text: string): string {
  const [settled, settle] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => settle(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}

/** The last of the jobs sets the pages. A title, an author or a paper changes only that one. */
export function usePress(print: Printing): { jobs: Job[]; isBusy: boolean } {
  const { sheet, design, own, fixed, mixed, puzzles, paper } = print;
  const [title, name] = [useSettled(print.title), useSettled(print.author)];
  const [press, author] = [{ paper, title: title.trim() || null }, name.trim() || null];
  const { source, request } = askedOf(design);
  const convention = fixed ? ("fixed" as const) : undefined;
  const lesson = useJob(
    "lesson",
    sheet === "lesson" ? [{ source, request: { ...request, convention } }, press] : null,
  );
  const commission =
    sheet === "book" && !mixed ? commissionOf({ ...design, puzzles, symbols: true }) : null;
  const mix = sheet === "book" && mixed ? { puzzles, seed: design.seed } : null;
  const [alike, varied] = [useJob("series", commission), useJob("mixture", mix)];
  const series = commission
    ? { ...alike, command: seriesCommand(commission, { ...press, author }) }
    : { ...varied, command: mixtureCommand({ ...mix, ...press, author }) };
  const designed = series.reply?.length
    ? { source: typed(series.reply.join("\n\n")), request: { author } }
    : null;
  // A second answer is no reason to print nothing; the book then says so.
  const rules = { pieces: inForce(own).pieces, turning: own.turning, allow_several: true, author };
  const contents = sheet === "own" ? { source: own.source, request: rules } : designed;
  const book = useJob("book", contents && [contents, press]);
  const jobs = { lesson: [lesson], book: designed ? [series, book] : [series], own: [book] }[sheet];
  const isTyping = title !== print.title || name !== print.author;
  return { jobs, isBusy: isTyping || jobs.some((job) => job.status === "running") };
}
