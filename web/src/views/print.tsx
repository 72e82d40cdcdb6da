// Print: a class sheet or a book, as pages that the browser prints alone.

import type { JSX } from "preact";

import { type Job, useJob } from "../library/jobs.js";
import { askedOf, commissionOf, hasFurtherRules, inForce } from "../model/rules.js";
import {
  type Design,
  MAX_PIECES,
  MAX_PUZZLES,
  type Printing,
  freshSeed,
  typed,
} from "../model/state.js";
import { edit, state } from "../model/store.js";
import { Button, Field, Menu, Tools, Undoing } from "../widgets/controls.js";
import { Desk, Refusal } from "../widgets/desk.js";
import { Picture } from "../widgets/pictures.js";
import { counted } from "../words.js";
import { GradeMenu, KindMenu, LESSONS, PUZZLES, USUAL, find } from "./kinds.js";

const SHEETS = [
  { value: "lesson", text: "Class sheet" },
  { value: "book", text: "Book" },
  { value: "own", text: "Your puzzles" },
] as const;
const PURPOSES = {
  lesson:
    "It asks for all the ways to cut a board, and its key follows. For another board, draw it in Solve.",
  book: "New puzzles, with the rules in front and the answers at the back.",
  own: "A book of the boards that you type here, with a blank line between them.",
};
const EXAMPLE = "// The ell\n##..\n##..\n####\n####\n\n// The step\n.###\n.###\n###.\n###.";
const PAPERS = [
  { value: "a4", text: "A4" },
  { value: "letter", text: "US letter" },
  { value: "a5", text: "A5" },
] as const;

function usePrinting({ sheet, design, puzzles, paper, title }: Printing): Job {
  const press = { paper, title: title || null };
  const { source, pieces } = inForce(design);
  // A second answer is no reason to print nothing; the book then says so.
  const request = { pieces, turning: design.turning, allow_several: true };
  return {
    lesson: useJob("lesson", sheet === "lesson" ? [askedOf(design), press] : null),
    book: useJob("series", sheet === "book" ? [commissionOf({ ...design, puzzles }), press] : null),
    own: useJob("book", sheet === "own" ? [{ source, request }, press] : null),
  }[sheet];
}

export function Print(): JSX.Element {
  const { print } = state.value;
  const { sheet, design, puzzles, paper, title } = print;
  const job = usePrinting(print);
  const [pages, notices] = [job.pages ?? [], job.notices.join(" ")];
  const { pieces } = inForce(design);
  const change = (changes: Partial<Printing>): void => edit({ print: { ...print, ...changes } });
  const ask = (changes: Partial<Design>, run?: string): void =>
    edit({ print: { ...print, design: { ...design, ...changes } } }, run);

  /** The user's own board stays if the sheet can follow its rules. Any other gives way to the menu's. */
  function choose(sheet: Printing["sheet"]): void {
    const isRefused = sheet !== "lesson" && hasFurtherRules(design.source);
    const isOwn = !find([...LESSONS, ...PUZZLES], design) && !isRefused;
    const usual = {
      lesson: LESSONS[0]?.value,
      book: USUAL.value,
      own: { ...USUAL.value, source: typed(EXAMPLE) },
    };
    change({ sheet, design: { ...design, ...(!isOwn && usual[sheet]) } });
  }
  return (
    <div class="view">
      <section class="panel" aria-label="What to print">
        <Tools label="Sheet" options={SHEETS} value={sheet} set={choose} />
        <p class="help">{PURPOSES[sheet]}</p>
        {sheet !== "own" && (
          <KindMenu kinds={sheet === "book" ? PUZZLES : LESSONS} value={design} set={ask} />
        )}
        {sheet === "own" && (
          <>
            <textarea
              rows={9}
              wrap="off"
              spellcheck={false}
              autocapitalize="off"
              aria-label="The puzzles as text"
              value={design.source.text}
              onInput={(event) =>
                ask({ source: typed(event.currentTarget.value), pieces }, "typing puzzles")
              }
            />
            <div class="row">
              Cut each into
              <Field
                label="Pieces"
                value={pieces ?? ""}
                range={[1, MAX_PIECES]}
                set={(text) => ask({ pieces: Number(text) })}
              />
              pieces, unless it says.
            </div>
          </>
        )}
        {sheet === "book" && (
          <div class="row">
            <Field
              label="Puzzles"
              value={puzzles}
              range={[1, MAX_PUZZLES]}
              set={(text) => change({ puzzles: Number(text) })}
            />
            puzzles
            <GradeMenu value={design.difficulty} set={(difficulty) => ask({ difficulty })} />
            <Button onClick={() => ask({ seed: freshSeed() })}>Other puzzles</Button>
          </div>
        )}
        <div class="row">
          Title
          <Field label="Title" class="wide" value={title} set={(title) => change({ title })} />
          <Menu label="Paper" options={PAPERS} value={paper} set={(paper) => change({ paper })} />
        </div>
        <div class="row">
          <Button isMain isOff={pages.length === 0} onClick={() => window.print()}>
            Print, or save as PDF
          </Button>
          <Undoing />
        </div>
      </section>
      <section id="result" class="stack printing" tabIndex={-1} aria-label="The pages">
        <p role="status">{pages.length > 0 && `${counted(pages.length, "page")}. ${notices}`}</p>
        {job.status === "done" && !job.pages && <Refusal error={notices} tooLarge={false} />}
        <Desk jobs={[job]} doing="Setting the pages" />
        <div class={`pages ${paper}`}>
          {pages.map((svg, page) => (
            <Picture key={svg} svg={svg} alt={`Page ${page + 1}`} />
          ))}
        </div>
      </section>
    </div>
  );
}
