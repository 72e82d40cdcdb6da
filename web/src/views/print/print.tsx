// Print: a class sheet or a book, as pages that the browser prints alone.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { LESSONS, PUZZLES } from "../../model/kinds.js";
import { inForce } from "../../model/rules.js";
import { withSheet } from "../../model/sheets.js";
import {
  type Design,
  MAX_PIECES,
  MAX_PUZZLES,
  type Printing,
  freshSeed,
  typed,
} from "../../model/state.js";
import { edit, state } from "../../model/store.js";
import { BoardText, Button, Field, Menu, Tick, Tools, Undoing } from "../../widgets/controls.js";
import { Desk, Refusal } from "../../widgets/desk.js";
import { Signposted } from "../../widgets/headline.js";
import { Picture } from "../../widgets/pictures.js";
import { counted, sentence } from "../../words.js";
import { GradeMenu, KindMenu } from "../kinds.js";
import { usePress } from "./press.js";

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
const PAPERS = [
  { value: "a4", text: "A4" },
  { value: "letter", text: "US letter" },
  { value: "a5", text: "A5" },
  { value: "6x9", text: "6x9 inches" },
] as const;

/** A click on Print while the pages are being set takes effect when they are ready. */
function usePrinter(isReady: boolean, isBusy: boolean): [boolean, () => void] {
  const [isWaiting, setWaiting] = useState(false);
  useEffect(() => {
    if (!isWaiting || isBusy) return;
    setWaiting(false);
    const images = [...document.images].map((image) => image.decode());
    if (isReady) void Promise.allSettled(images).then(() => window.print());
  }, [isWaiting, isBusy, isReady]);
  return [isWaiting && isBusy, () => setWaiting(true)];
}

export function Print(): JSX.Element {
  const { print } = state.value;
  const { sheet, design, own, fixed, mixed, puzzles, paper } = print;
  const { jobs, isBusy } = usePress(print);
  const pages = jobs.at(-1)?.pages ?? [];
  const notices = jobs.flatMap((job) => job.notices.map(sentence)).join(" ");
  const [isWaiting, printPages] = usePrinter(pages.length > 0, isBusy);
  const { pieces } = inForce(own);
  const change = (changes: Partial<Printing>, run?: string): void =>
    edit({ print: { ...print, ...changes } }, run);
  const ask = (changes: Partial<Design>): void => change({ design: { ...design, ...changes } });

  const line = (label: string, name: "title" | "author"): JSX.Element => (
    <>
      {label}
      <input
        type="text"
        class="wide"
        aria-label={label}
        autocomplete="off"
        value={print[name]}
        onInput={(event) => change({ [name]: event.currentTarget.value }, `typing the ${name}`)}
      />
    </>
  );
  return (
    <div class="view">
      <section class="panel" aria-label="What to print">
        <Tools
          label="Sheet"
          options={SHEETS}
          value={sheet}
          set={(sheet) => change(withSheet(print, sheet))}
        />
        <p class="help">{PURPOSES[sheet]}</p>
        {sheet === "lesson" && <KindMenu kinds={LESSONS} value={design} set={ask} />}
        {sheet === "own" && (
          <>
            <BoardText
              label="The puzzles as text"
              text={own.source.text}
              set={(text) => change({ own: { ...own, source: typed(text), pieces } }, "typing")}
            />
            <p class="help">
              # is a cell, a dot is none, and a letter is a mark that the pieces must share equally.
              Above a board, “// The ell” gives it a title, and “// boardcut: 3 pieces” its own
              number of pieces.
            </p>
            <div class="row">
              Cut each into
              <Field
                label="Pieces"
                value={pieces ?? ""}
                range={[1, MAX_PIECES]}
                set={(text) => change({ own: { ...own, pieces: Number(text) } })}
              />
              pieces, if it gives no number.
            </div>
          </>
        )}
        {sheet === "lesson" && (
          <Tick is={fixed} set={(fixed) => change({ fixed })}>
            Count turned and mirrored copies too
          </Tick>
        )}
        {sheet === "book" && (
          <>
            <div class="row">
              <Field
                label="Puzzles"
                value={puzzles}
                range={[1, MAX_PUZZLES]}
                set={(text) => change({ puzzles: Number(text) })}
              />
              puzzles
              <Button onClick={() => ask({ seed: freshSeed() })}>Other puzzles</Button>
            </div>
            <Tick is={mixed} set={(mixed) => change({ mixed })}>
              Mix the boards, from easy to hard
            </Tick>
            {!mixed && (
              <div class="row">
                <KindMenu kinds={PUZZLES} value={design} set={ask} />
                <GradeMenu value={design} set={ask} />
              </div>
            )}
          </>
        )}
        <div class="row">
          {line("Title", "title")}
          <Menu label="Paper" options={PAPERS} value={paper} set={(paper) => change({ paper })} />
        </div>
        {sheet !== "lesson" && <div class="row">{line("Author", "author")}</div>}
        <div class="row">
          <Button isMain isOff={pages.length === 0 && !isBusy} onClick={printPages}>
            Print, or save as PDF
          </Button>
          <Undoing />
        </div>
      </section>
      <section id="result" class="stack printing" tabIndex={-1} aria-label="The pages">
        <p role="status">{pages.length > 0 && `${counted(pages.length, "page")}. ${notices}`}</p>
        {jobs.every((job) => job.status === "done") && pages.length === 0 && (
          <Signposted text="Cannot be printed">
            <Refusal error={notices} tooLarge={false} />
          </Signposted>
        )}
        <Desk
          jobs={jobs}
          doing={isWaiting ? "Setting the pages, and then printing" : "Setting the pages"}
        />
        <div class={`pages paper-${paper}`}>
          {pages.map((svg, page) => (
            <Picture key={svg} svg={svg} alt={`Page ${page + 1}`} />
          ))}
        </div>
      </section>
    </div>
  );
}
