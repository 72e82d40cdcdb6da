// The one state, with its history. Nothing else changes it.

import { batch, computed, signal } from "@preact/signals";

import { gameOf } from "./shelf.js";
import { FIRST, type Game, type Rules, type Solving, type State, nameOf } from "./state.js";

interface Step {
  before: Partial<State>;
  after: Partial<State>;
  /** Steps of one run, such as the keys of a text, are undone together. */
  run?: string;
}

interface History {
  past: Step[];
  future: Step[];
}

const UNTOUCHED: History = { past: [], future: [] };

export const state = signal(FIRST);
/** Each view and each game has its own, so that Undo changes only what is on the screen. */
const histories = signal<Partial<Record<string, History>>>({});
export const steps = computed(() => histories.value[ownerOf(state.value)] ?? UNTOUCHED);
/** What was wrong with the address that was last opened. */
export const complaints = signal<string[]>([]);

function ownerOf({ view, play }: State): string {
  return view === "play" && !play.design ? nameOf(play.game.puzzle) : view;
}

function partOf(owner: State, from: State): Partial<State> {
  const { view, play } = owner;
  if (view === "home" || (view === "play" && play.design)) return {};
  if (view !== "play") return { [view]: from[view] };
  const isOpen = nameOf(from.play.game.puzzle) === nameOf(play.game.puzzle);
  return { play: { game: isOpen ? from.play.game : gameOf(play.game.puzzle), design: null } };
}

function record(owner: State, history: History): void {
  histories.value = { ...histories.value, [ownerOf(owner)]: history };
}

/** A change that can be undone, in the view or the game that it leads to. */
export function edit(changes: Partial<State>, run?: string): void {
  const now = { ...state.value, ...changes };
  const [before, after] = [partOf(now, state.value), partOf(now, now)];
  const { past, future } = histories.value[ownerOf(now)] ?? UNTOUCHED;
  const last = past.at(-1);
  const isRun = run && last?.run === run && future.length === 0;
  if (JSON.stringify(now) === JSON.stringify(state.value)) return;
  batch(() => {
    if (JSON.stringify(after) !== JSON.stringify(before)) {
      const all = isRun ? past.with(-1, { ...last, after }) : [...past, { before, after, run }];
      record(now, { past: all, future: [] });
    }
    move(changes);
  });
}

/** A change that loses nothing, such as turning a page, or that follows from the last edit. */
export function move(changes: Partial<State>): void {
  batch(() => {
    state.value = { ...state.value, ...changes };
    complaints.value = [];
  });
}

/** Takes the open game as another tab has left it. The old steps would undo that tab's work. */
export function adopt(game: Game): void {
  record({ ...state.value, view: "play", play: { game, design: null } }, UNTOUCHED);
  editGame(game, move);
}

export function undo(): void {
  const { past, future } = steps.value;
  const step = past.at(-1);
  if (step) travel(step.before, { past: past.slice(0, -1), future: [...future, step] });
}

export function redo(): void {
  const { past, future } = steps.value;
  const step = future.at(-1);
  if (step) travel(step.after, { past: [...past, step], future: future.slice(0, -1) });
}

function travel(changes: Partial<State>, history: History): void {
  batch(() => {
    record(state.value, history);
    move(changes);
  });
}

/** A new question starts at its first page. */
export function editSolve(changes: Partial<Solving>, run?: string): void {
  edit({ view: "solve", solve: { ...state.value.solve, page: 1, ...changes } }, run);
}

export function editRules(changes: Rules): void {
  const { rules, draft, draftRules } = state.value.solve;
  editSolve({
    rules: { ...rules, ...changes },
    ...(draft && { draftRules: { ...draftRules, ...changes } }),
  });
}

export function editGame(changes: Partial<Game>, change: typeof move = edit): void {
  const { play } = state.value;
  change({ play: { ...play, game: { ...play.game, ...changes } } });
}
