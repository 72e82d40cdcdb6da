// The settings that go with a new board.

import { get } from "../library/library.js";
import type { Source } from "../library/protocol.js";
import { readingOf } from "./rules.js";
import type { Rules, Solving } from "./state.js";

const LEFT_TO_HEADER: Rules = {
  turning: null,
  any_shape: null,
  sums: null,
  congruent: null,
  allow_empty: null,
  most: null,
};

/** The rules that are meant for a new board. Those set on the page's first board are among them. */
function meant({ board, rules, draftRules }: Solving): Rules {
  const { pieces, piece_set, leave, by_empty, sums } = rules;
  return board === null ? rules : { pieces, piece_set, leave, by_empty, sums, ...draftRules };
}

/** A new text keeps none of the settings that belonged to the last one, and its header decides. */
export function used(solve: Solving, { text, options }: Source): Partial<Solving> {
  const fresh = { board: text, options, sketch: null, draft: null, draftRules: undefined };
  const { pieces, piece_set, leave, sums } = solve.rules;
  const reading = readingOf({ ...solve, ...fresh, rules: { sums } }).reply;
  const { board, bare, split, pack, rearrange } = reading ?? {};
  // A header that names no problem suits every task.
  const named = (["split", "pack", "rearrange"] as const).filter((mode) => reading?.[mode]);
  const mode = bare ? "pack" : ((named.length === 1 ? named[0] : null) ?? solve.mode);
  const isNewTask = (mode === "rearrange") !== (solve.mode === "rearrange");
  const suits = (set: string): boolean =>
    get("catalogue", null).sets.some(([name, grid]) => name === set && grid === board?.grid);
  const labels = new Set(board?.cells.map(([, , label]) => label));
  const canLeave = leave?.split(/,|\.\./).every((name) => labels.has(name.trim()));
  return {
    ...fresh,
    mode,
    rules: {
      ...meant(solve),
      ...(board && ![...labels].some((label) => /^\d+$/.test(label)) && { sums: null }),
      ...(named.length > 0 && LEFT_TO_HEADER),
      ...(split?.any_shape && { by_shape: false }),
      pieces: split?.pieces || (rearrange && !split) || isNewTask ? null : pieces,
      piece_set: !bare && !pack?.piece_set && piece_set?.some(suits) ? piece_set : null,
      ...(!canLeave && { leave: null, by_empty: false }),
    },
  };
}
