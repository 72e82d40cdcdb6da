// The board as text.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { ReadOptions, Reading } from "../../library/protocol.js";
import { used } from "../../model/fresh.js";
import { type Solving, sourceOf, typed } from "../../model/state.js";
import { edit, editSolve } from "../../model/store.js";
import { BoardText, Button, Copy, Menu, type Option } from "../../widgets/controls.js";
import { showResult } from "../../widgets/reveal.js";

const BLANKS: Option<ReadOptions["blank"]>[] = [
  { value: null, text: "as it looks" },
  { value: "hole", text: "no cell" },
  { value: "cell", text: "a cell" },
];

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
        {/* Above the text, the button is in view whenever the typing is. */}
        <div class="row">
          <Button isMain={solve.draft !== null} onClick={use}>
            Use this board
          </Button>
          <Copy text={() => text}>Copy</Copy>
          <Button onClick={() => edit({ solve: { ...solve, draft: typed("") } })}>
            Clear text
          </Button>
        </div>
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
      </div>
    </details>
  );
}
