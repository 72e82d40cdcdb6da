// The board as text.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { get } from "../../library/library.js";
import type { ReadOptions, Reading, Source } from "../../library/protocol.js";
import { readingOf } from "../../model/rules.js";
import { type Rules, type Solving, sourceOf, typed } from "../../model/state.js";
import { edit, editSolve } from "../../model/store.js";
import { BoardText, Button, Copy, Menu, type Option } from "../../widgets/controls.js";
import { showResult } from "../../widgets/reveal.js";

const BLANKS: Option<ReadOptions["blank"]>[] = [
  { value: null, text: "as it looks" },
  { value: "hole", text: "no cell" },
  { value: "cell", text: "a cell" },
];

const LEFT_TO_HEADER: Rules = {
  turning: null,
  any_shape: null,
  sums: null,
  congruent: null,
  allow_empty: null,
  most: null,
};

/** A new text keeps none of the settings that belonged to the last one, and its header decides. */
function used(solve: Solving, { text, options }: Source): Partial<Solving> {
  const fresh = { board: text, options, sketch: null, draft: null };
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
      ...solve.rules,
      ...(board && ![...labels].some((label) => /^\d+$/.test(label)) && { sums: null }),
      ...(named.length > 0 && LEFT_TO_HEADER),
      ...(split?.any_shape && { by_shape: false }),
      pieces: split?.pieces || (rearrange && !split) || isNewTask ? null : pieces,
      piece_set: !bare && !pack?.piece_set && piece_set?.some(suits) ? piece_set : null,
      ...(!canLeave && { leave: null, by_empty: false }),
    },
  };
}

export function Paste({ solve, reading }: { solve: Solving; reading?: Reading }): JSX.Element {
  const { text, options } = solve.draft ?? sourceOf(solve);
  const isNeeded = solve.draft !== null || (!reading && text !== "");
  const [isOpen, setOpen] = useState(isNeeded);
  useEffect(() => setOpen((isOpen) => isOpen || isNeeded), [isNeeded]);
  const type = (draft: Solving["draft"]): void => edit({ solve: { ...solve, draft } }, "typing");
  function use(): void {
    if (solve.draft) editSolve(used(solve, solve.draft));
    showResult();
  }
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Type or paste a board</summary>
      <div class="stack">
        <BoardText text={text} set={(text) => type(typed(text, solve.draft?.options))} />
        <p class="help">
          # is a cell and a dot is none. A size such as 6x8 or hexagon:3, cells from a spreadsheet,
          emoji, arrays and packing puzzles are read too.
        </p>
        <div class="row">
          A blank is
          <Menu
            label="A blank is"
            options={BLANKS}
            value={options.blank}
            set={(blank) => type(typed(text, { blank }))}
          />
        </div>
        <div class="row">
          <Button isMain onClick={use}>
            Use this board
          </Button>
          <Copy text={() => text}>Copy</Copy>
          <Button onClick={() => edit({ solve: { ...solve, draft: typed("") } })}>
            Clear text
          </Button>
        </div>
      </div>
    </details>
  );
}
