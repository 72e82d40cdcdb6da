// The one state, with its history. Nothing else changes it.

import { batch, signal } from "@preact/signals";

import { FIRST, type Game, type Rules, type Solving, type State } from "./state.js";

interface Step {
  before: State;
  after: State;
  /** Steps of one run, such as the keys of a text, are undone together. */
  run?: string;
}

export const state = signal(FIRST);
export const past = signal<Step[]>([]);
export const future = signal<Step[]>([]);
/** What was wrong with the address that was last opened. */
export const complaints = signal<string[]>([]);

/** A change that can be undone. */
export function edit(changes: Partial<State>, run?: string): void {
  const [before, last] = [state.value, past.value.at(-1)];
  const after = { ...before, ...changes };
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  batch(() => {
    past.value =
      run && last?.run === run && future.value.length === 0
        ? past.value.with(-1, { ...last, after })
        : [...past.value, { before, after, run }];
    future.value = [];
    move(after);
  });
}

/** A change that loses nothing, such as turning a page, or that follows from the last edit. */
export function move(changes: Partial<State>): void {
  batch(() => {
    state.value = { ...state.value, ...changes };
    complaints.value = [];
  });
}

export function undo(): void {
  travel(past, future, "before");
}

export function redo(): void {
  travel(future, past, "after");
}

function travel(from: typeof past, to: typeof past, end: "before" | "after"): void {
  const step = from.value.at(-1);
  if (!step) return;
  batch(() => {
    [from.value, to.value] = [from.value.slice(0, -1), [...to.value, step]];
    move(step[end]);
  });
}

/** A new question starts at its first page. */
export function editSolve(changes: Partial<Solving>, run?: string): void {
  edit({ solve: { ...state.value.solve, page: 1, ...changes } }, run);
}

export function editRules(changes: Rules): void {
  editSolve({ rules: { ...state.value.solve.rules, ...changes } });
}

export function editGame(changes: Partial<Game>, change: typeof move = edit): void {
  const { play } = state.value;
  change({ play: { ...play, game: { ...play.game, ...changes } } });
}
