// Takes in a file that was chosen, dropped or pasted, and makes it the board.

import { signal } from "@preact/signals";

import { ask } from "../library/library.js";
import type { Looking, Placed } from "../library/protocol.js";
import { see } from "../library/sight.js";
import { open } from "../picture/file.js";
import type { Photo } from "../picture/photo.js";
import { used } from "./fresh.js";
import { purposeOf } from "./rules.js";
import { drawn, textOf } from "./sketch.js";
import { type Sketch, type Solving, typed } from "./state.js";
import { editSolve, move, state } from "./store.js";
import { retraced, traced, untraced } from "./tracing.js";

/** The reading that is under way. */
export const intake = signal<AbortController | null>(null);
/** Why the last file was refused. It is shown until the board or its question changes. */
export const refusal = signal<{ error: string; solve: Solving } | null>(null);

export function stopReading(): void {
  intake.value?.abort();
  intake.value = null;
}

/** Runs one task in place of any other, and shows its error. */
async function attend(task: (signal: AbortSignal) => Promise<void>): Promise<void> {
  stopReading();
  const own = new AbortController();
  [intake.value, refusal.value] = [own, null];
  try {
    await task(own.signal);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    if (!own.signal.aborted) refusal.value = { error: message, solve: state.value.solve };
  }
  if (!own.signal.aborted) intake.value = null;
}

function looking(width: number, height: number, placed: Placed | null): Looking {
  return { width, height, purpose: purposeOf(state.value.solve), placed };
}

function admit(width: number, height: number): void {
  const { error } = ask("admit", looking(width, height, null));
  if (error !== undefined) throw new Error(error);
}

/** `failed` gives the sketch to show if no board is found. */
async function read(
  photo: Photo,
  placed: Placed | null,
  signal: AbortSignal,
  failed: (fault: string) => Sketch,
): Promise<void> {
  const request = looking(photo.width, photo.height, placed);
  const outcome = await see({ request, bytes: photo.bytes }, signal);
  const sketch = outcome.reply ? traced(photo, outcome.reply, placed) : failed(outcome.error);
  const { solve } = state.value;
  // A second reading of one picture is no new board, so its rules stay.
  const draftRules = solve.sketch?.tracing?.photo === photo ? solve.rules : solve.draftRules;
  const fresh = { ...solve, ...used({ ...solve, draftRules }, typed(textOf(sketch))) };
  editSolve({ ...fresh, ...drawn(fresh, sketch), page: 1 });
}

export function takeFile(file: Blob): Promise<void> {
  move({ view: "solve" });
  return attend(async (signal) => {
    const content = await open(file, admit);
    if (signal.aborted) return;
    if (typeof content === "string") editSolve(used(state.value.solve, typed(content)));
    else await read(content, null, signal, (fault) => untraced(content, fault));
  });
}

/** Reads a sketch's picture afresh: within the corners that are given, or wherever a grid is found. */
export function readAgain(sketch: Sketch, placed: Placed | null): Promise<void> {
  const photo = sketch.tracing?.photo;
  return attend(async (signal) => {
    if (photo) await read(photo, placed, signal, (fault) => retraced(sketch, { fault }));
  });
}
