// What to do with the board, and by which rules.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { get } from "../../library/library.js";
import type { Reading } from "../../library/protocol.js";
import { askedOf, cutting } from "../../model/rules.js";
import {
  MAX_PIECES,
  type Rules,
  type Solving,
  freshSeed,
  opened,
  sourceOf,
} from "../../model/state.js";
import { editRules, editSolve, state } from "../../model/store.js";
import { Field, Menu, Tick, Tools } from "../../widgets/controls.js";
import { Link } from "../../widgets/link.js";

const ADJUSTED = 4;
const MODES = [
  { value: "split", text: "Split" },
  { value: "pack", text: "Pack" },
] as const;
const TURNINGS = [
  { value: "flip", text: "Pieces may be turned over" },
  { value: "no-flip", text: "Pieces may not be turned over" },
  { value: "no-turn", text: "Pieces may only slide" },
] as const;

interface Props {
  mode: Solving["mode"];
  /** Those in force, whether the user or the header of the text gave them. */
  rules: Rules;
  reading?: Reading;
}

export function Task({ mode, rules, reading }: Props): JSX.Element {
  const set = rules.piece_set?.join(", ") ?? "";
  const suitable = get("catalogue", null).sets.filter(([, grid]) => grid === reading?.board.grid);
  const names = [
    "",
    ...suitable.map(([name]) => name),
    reading?.pack?.piece_set?.join(", ") ?? "",
    set,
  ];
  const sets = [...new Set(names)].map((value) => ({ value, text: value || "its own pieces" }));
  const hasLabels = reading?.board.cells.some(([, , label]) => label);
  return (
    <>
      <div class="row">
        <Tools label="Task" options={MODES} value={mode} set={(mode) => editSolve({ mode })} />
        {mode === "split" ? (
          <span>
            into{" "}
            <Field
              label="Pieces"
              value={rules.pieces ?? ""}
              range={[1, MAX_PIECES]}
              set={(text) => editRules({ pieces: Number(text) })}
            />{" "}
            pieces
          </span>
        ) : (
          <Menu
            label="Pieces to pack"
            options={sets}
            value={set}
            set={(set) => editRules({ piece_set: set ? set.split(", ") : [] })}
          />
        )}
      </div>
      {mode === "pack" && (hasLabels || rules.leave) && (
        <div class="stack">
          <div class="row">
            Leave empty
            <Field
              label="Leave empty"
              class="wide"
              value={rules.leave ?? ""}
              set={(leave) => editRules({ leave: leave || null })}
            />
          </div>
          <p class="help">Names such as Oct,6; or one from each range, as in Jan..Dec,1..31.</p>
        </div>
      )}
      <Options mode={mode} rules={rules} />
    </>
  );
}

function Options({ mode, rules }: Props): JSX.Element {
  const tick = (name: "allow_empty" | "most" | "by_empty", text: string): JSX.Element | false =>
    mode === "pack" && (
      <Tick is={rules[name] ?? false} set={(is) => editRules({ [name]: is })}>
        {text}
      </Tick>
    );
  const hasChoices = Boolean(rules.leave?.includes("..")) || rules.by_empty;
  return (
    <div class="options">
      <Menu
        label="How pieces may move"
        options={TURNINGS}
        value={rules.turning ?? "flip"}
        set={(turning) => editRules({ turning })}
      />
      <Tick
        is={rules.convention === "fixed"}
        set={(is) => editRules({ convention: is ? "fixed" : undefined })}
      >
        Show turned and mirrored copies too
      </Tick>
      {tick("allow_empty", "Cells may stay empty")}
      {tick("most", "Cover as much as possible")}
      {hasChoices && tick("by_empty", "Count the ways for each choice")}
    </div>
  );
}

/** What else can be done with a board. */
export function Uses({ solve, canSplit }: { solve: Solving; canSplit: boolean }): JSX.Element {
  const { play, print } = state.value;
  const seed = useMemo(freshSeed, [solve]);
  const design = { ...cutting(sourceOf(solve), solve.rules), seed };
  if (!canSplit) {
    const adjusted = { ...design, adjust: ADJUSTED };
    return (
      <Link to={{ view: "play", play: { ...play, design: adjusted } }}>
        Make a puzzle of it, by changing up to {ADJUSTED} cells
      </Link>
    );
  }
  return (
    <p class="links">
      <Link to={{ view: "play", play: opened(play, { split: askedOf(design) }) }}>
        Play this board
      </Link>
      <Link to={{ view: "play", play: { ...play, design } }}>Design a puzzle on it</Link>
      <Link to={{ view: "print", print: { ...print, sheet: "lesson", design } }}>
        Print a class sheet
      </Link>
    </p>
  );
}
