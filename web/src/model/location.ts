// Keeps the browser's address and the state in step.

import { batch } from "@preact/signals";

import { addressOf, parse } from "./address/address.js";
import { keepChanges, restore } from "./keeping.js";
import { recordOf } from "./shelf.js";
import { FIRST, type State, nameOf, sourceOf } from "./state.js";
import { fetchRecord, fieldsOf, isStoring, removeRecord, storeRecord } from "./storage.js";
import { complaints, edit, move, state } from "./store.js";

/** A write takes up to two calls, and Safari allows 100 in 10 seconds. */
const PAUSE_MS = 400;
/** The addresses that the tab remembers. A reload opens the one at which it began. */
const REMEMBERED = 6;

/** The state of the history's present entry: as written, and as it last was. */
let written: State;
let latest: State;
let isPaused = false;
/** The browser's address, as it was last read or written. */
let known = "";

/** Back and Forward go between places, and pass over the small steps within one. */
function placeOf({ view, solve, play }: State): string {
  if (view === "solve") return solve.mode;
  if (view === "play") return play.design ? "design" : nameOf(play.game.puzzle);
  return view;
}

/** Marks an entry of the history whose game is in storage too, where it may since have gone on. */
function stamp(): object {
  return { isKept: isStoring.peek() };
}

/**
 * The latest addresses that bore that mark. Chromium drops an entry's own mark if the address is
 * written while a reload waits for the host.
 */
function keptAddresses(): unknown[] {
  const { addresses } = fetchRecord("sessionStorage", "entry");
  return Array.isArray(addresses) ? addresses : [];
}

function noteAddress(): void {
  const addresses = [...keptAddresses(), location.hash].slice(-REMEMBERED);
  // A storage that is full can still forget.
  if (isKept()) storeRecord("sessionStorage", "entry", { addresses });
  else removeRecord("sessionStorage", "entry");
}

function isKept(): boolean {
  return fieldsOf(history.state).isKept === true;
}

function write(): void {
  const now = state.peek();
  // A design's own entry gives way to its puzzle, which later releases will read the same way.
  const isDesigned = placeOf(written) === "design" && now.view === "play";
  if (isDesigned || placeOf(now) === placeOf(written)) latest = now;
  // An address that has just been typed is not read until its event comes, and must last till then.
  if (isPaused || now === written || location.hash !== known) return;
  if (latest !== written) history.replaceState(stamp(), "", addressOf(latest));
  if (latest !== now) history.pushState(stamp(), "", addressOf(now));
  [written, latest, isPaused, known] = [now, now, true, location.hash];
  noteAddress();
  setTimeout(() => {
    isPaused = false;
    write();
  }, PAUSE_MS);
}

/** A faulty address stays as it was typed, so that it can be mended. */
function read(change: typeof move): void {
  const [changes, faults] = parse(location.hash, state.peek(), isKept());
  batch(() => {
    change(changes);
    written = latest = state.peek();
    known = location.hash;
    complaints.value = faults;
    if (faults.length === 0) history.replaceState(stamp(), "");
    noteAddress();
    // A game may hold more than its address did.
    if (written.view === "play" && faults.length === 0) written = { ...written };
  });
}

export function followLocation(): void {
  const isReturn = restore();
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const wasKept = keptAddresses().includes(location.hash);
  keepChanges();
  if (isReturn && wasKept && visit?.type === "reload") {
    // The address lags behind quick moves, and the storage does not.
    [written, latest, known] = [{ ...state.peek() }, state.peek(), location.hash];
  } else {
    // If the address replaces stored work, Undo brings that back.
    const { solve, print, play } = state.peek();
    const isNew = solve === FIRST.solve && print === FIRST.print && !recordOf(play.game.puzzle);
    read(isNew ? move : edit);
  }
  state.subscribe(write);
  addEventListener("hashchange", () => read(edit));
}

/** The address of the present state, which the browser's may lag behind. It names even a first board. */
export function link(): string {
  const now = state.peek();
  const solve = { ...now.solve, board: sourceOf(now.solve).text };
  return new URL(addressOf({ ...now, solve }), location.href).href;
}
