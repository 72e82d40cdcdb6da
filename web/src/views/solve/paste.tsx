// The board as text.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { ask, get } from "../../library/library.js";
import type { Reading, Source } from "../../library/protocol.js";
import { type Solving, sourceOf } from "../../model/state.js";
import { edit, editSolve } from "../../model/store.js";
import { Button, Copy, Menu, type Option } from "../../widgets/controls.js";
import { showResult } from "../../widgets/reveal.js";

const BLANKS: Option<Source["blank"]>[] = [
  { value: null, text: "as it looks" },
  { value: "hole", text: "no cell" },
  { value: "cell", text: "a cell" },
];

/** A new text keeps none of the settings that belonged to the last one. */
function used(solve: Solving, { text, blank }: NonNullable<Solving["draft"]>): Partial<Solving> {
  const fresh = { board: text, blank, grid: null, sketch: null, draft: null };
  const reading = ask("read", sourceOf({ ...solve, ...fresh })).reply;
  const suits = ([name, grid]: [string, string]): boolean =>
    name === solve.set && grid === reading?.board.grid;
  const hasPieces = Boolean(reading?.given.length);
  const labels = new Set(reading?.board.cells.map(([, , label]) => label));
  const canLeave = solve.leave.split(/,|\.\./).every((name) => labels.has(name.trim()));
  return {
    ...fresh,
    mode: hasPieces ? "pack" : reading?.pieces ? "split" : solve.mode,
    pieces: reading?.pieces ?? solve.pieces,
    flip: reading?.flip ?? (solve.flip || ask("read", sourceOf(solve)).reply?.flip === false),
    set: !hasPieces && get("catalogue", null).sets.some(suits) ? solve.set : null,
    ...(!canLeave && { leave: "", byEmpty: false }),
  };
}

export function Paste({ solve, reading }: { solve: Solving; reading?: Reading }): JSX.Element {
  const { text, blank } = solve.draft ?? sourceOf(solve);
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
        <textarea
          rows={8}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          aria-label="The board as text"
          value={text}
          onInput={(event) =>
            type({ text: event.currentTarget.value, blank: solve.draft?.blank ?? null })
          }
        />
        <p class="help">
          # is a cell and a dot is none. A size such as 6x8 or hexagon:3, cells from a spreadsheet,
          emoji, arrays and packing puzzles are read too.
        </p>
        <div class="row">
          A blank is
          <Menu
            label="A blank is"
            options={BLANKS}
            value={blank}
            set={(blank) => type({ text, blank })}
          />
        </div>
        <div class="row">
          <Button isMain onClick={use}>
            Use this board
          </Button>
          <Copy text={() => text}>Copy</Copy>
          <Button onClick={() => edit({ solve: { ...solve, draft: { text: "", blank: null } } })}>
            Clear text
          </Button>
        </div>
      </div>
    </details>
  );
}
