// Keeps the state in the browser's storage. A view is stored as its address, which every later
// release reads the same way, together with what an address leaves out.

import { addressOf, parse } from "./address/address.js";
import { GRIDS, spellDesign } from "./address/board.js";
import { spellGame } from "./address/game.js";
import { spell } from "./address/values.js";
import { gameOf, loadShelf, recordOf, shelve } from "./shelf.js";
import { isUnsettled, textOf } from "./sketch.js";
import { FIRST, MAX_PUZZLES, type Printing, type Sketch, type State, typed } from "./state.js";
import { type Fields, fetchRecord, fieldsOf, storeRecord, textIn } from "./storage.js";
import { adopt, move, state } from "./store.js";

const VIEWS = ["solve", "explore", "play", "print"] as const;
type View = (typeof VIEWS)[number];

/** No frame that the page makes has more places than this. */
const LARGEST_FRAME = 100_000;

function recordFor(view: View, now: State): Fields {
  const { solve, explore, print } = now;
  const address = addressOf({ ...now, view });
  switch (view) {
    case "solve": {
      const { draft, target, sketch } = solve;
      const frame = sketch && !isUnsettled(sketch) ? { ...sketch, tracing: undefined } : null;
      const blank = draft?.options.blank ?? null;
      return { address, draft: draft?.text ?? null, blank, target, sketch: frame };
    }
    case "explore":
      return { address, draft: explore.draft };
    case "print": {
      const { fixed, mixed, puzzles, title, author } = print;
      const own = spell("print", { sheet: "own", ...spellDesign(print.own) });
      const design = spell("print", { sheet: "book", ...spellDesign(print.design) });
      return { address, own, design, fixed, mixed, puzzles, title, author };
    }
    case "play":
      return { address };
  }
}

/** A stored sketch is used only if it is sound, and shows the board that goes with it. */
function sketchIn(fields: Fields, board: string | null): Sketch | null {
  const grid = GRIDS.find((grid) => grid === fields.grid);
  const [rows, columns] = [Number(fields.rows) | 0, Number(fields.columns) | 0];
  if (!grid || rows < 1 || columns < 1 || rows * columns > LARGEST_FRAME) return null;
  const places = fieldsOf(fields.places);
  const sketch: Sketch = {
    grid,
    rows,
    columns,
    places: Object.fromEntries(Object.keys(places).map((it) => [it, textIn(places, it) ?? null])),
    cuts: Array.isArray(fields.cuts) ? fields.cuts.map(String) : [],
  };
  return textOf(sketch) === board ? sketch : null;
}

function withAddress(now: State, address?: string): State {
  return address ? { ...now, ...parse(address, now, true)[0] } : now;
}

/** The fields of their own are never older than the address, which any change replaces whole. */
function printingIn(fields: Fields, before: State): Printing {
  const addresses = ["design", "address"].map((name) => textIn(fields, name));
  const now = addresses.reduce(withAddress, before);
  const { print } = now;
  const puzzles = Number(fields.puzzles) | 0;
  return {
    ...print,
    own: withAddress(now, textIn(fields, "own")).print.own,
    fixed: typeof fields.fixed === "boolean" ? fields.fixed : print.fixed,
    mixed: typeof fields.mixed === "boolean" ? fields.mixed : print.mixed,
    puzzles: puzzles >= 1 && puzzles <= MAX_PUZZLES ? puzzles : print.puzzles,
    title: textIn(fields, "title") ?? print.title,
    author: textIn(fields, "author") ?? print.author,
  };
}

function withRecord(before: State, view: View, fields: Fields): State {
  const address = textIn(fields, "address");
  if (!address) return before;
  if (view === "print") return { ...before, print: printingIn(fields, before) };
  const now = withAddress(before, address);
  const draft = textIn(fields, "draft") ?? null;
  if (view === "explore") return { ...now, explore: { ...now.explore, draft } };
  if (view !== "solve") return now;
  const blank = (["hole", "cell"] as const).find((blank) => blank === fields.blank) ?? null;
  const solve = {
    ...now.solve,
    draft: draft === null ? null : typed(draft, { blank }),
    target: textIn(fields, "target") ?? now.solve.target,
    sketch: sketchIn(fieldsOf(fields.sketch), now.solve.board),
  };
  return { ...now, solve };
}

/** Brings back what was stored, and says whether this tab has been here before. */
export function restore(): boolean {
  loadShelf();
  let now: State = { ...FIRST, play: { game: gameOf(FIRST.play.game.puzzle), design: null } };
  for (const view of VIEWS) {
    const own = fetchRecord("sessionStorage", view);
    now = withRecord(now, view, own.address ? own : fetchRecord("localStorage", view));
  }
  const shown = fetchRecord("sessionStorage", "shown").view;
  move({ ...now, view: VIEWS.find((view) => view === shown) ?? "home" });
  return shown !== undefined;
}

/** Another tab may have moved in the game that is open here. */
function catchUp(): void {
  const { game } = state.peek().play;
  loadShelf(game.puzzle);
  const address = recordOf(game.puzzle)?.address;
  if (address && address !== spellGame(game)) adopt(gameOf(game.puzzle));
}

/** Writes the fields that have changed or are missing. The others may hold another tab's work. */
function share(view: View, record: Fields, before: Fields): void {
  const stored = fetchRecord("localStorage", view);
  const differs = (name: string): boolean =>
    !(name in stored) || JSON.stringify(record[name]) !== JSON.stringify(before[name]);
  // A draft cannot be read without the meaning of its blanks.
  const isNews = (name: string): boolean => differs(name) || (name === "blank" && differs("draft"));
  const news = Object.entries(record).filter(([name]) => isNews(name));
  storeRecord("localStorage", view, Object.fromEntries(news));
}

/** Stores each change as it is made. Only what this tab has changed is shared with the others. */
export function keepChanges(): void {
  let kept = state.peek();
  for (const view of VIEWS) storeRecord("sessionStorage", view, recordFor(view, kept));
  state.subscribe((now) => {
    for (const view of VIEWS.filter((view) => now[view] !== kept[view])) {
      const record = recordFor(view, now);
      storeRecord("sessionStorage", view, record);
      share(view, record, recordFor(view, kept));
    }
    storeRecord("sessionStorage", "shown", { view: now.view });
    if (now.view === "play" && !now.play.design) shelve(now.play.game);
    kept = now;
  });
  addEventListener("storage", ({ key }) => key?.includes(".game.") && catchUp());
  // A page that was asleep in the browser's history has heard no events.
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
}
