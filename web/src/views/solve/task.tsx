// What to do with the board, and by which rules.

import type { ComponentChildren, JSX } from "preact";

import { get } from "../../library/library.js";
import type { Reading } from "../../library/protocol.js";
import { drawn, sketchOf } from "../../model/sketch.js";
import { MAX_PIECES, type Rules, type Solving, withMode } from "../../model/state.js";
import { editRules, editSolve, state } from "../../model/store.js";
import { Field, Menu, Tick, Tools } from "../../widgets/controls.js";

const MODES = [
  { value: "split", text: "Split" },
  { value: "pack", text: "Pack" },
  { value: "rearrange", text: "Rearrange" },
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
  /** They stand above the options. */
  children?: ComponentChildren;
}

function choose(mode: Solving["mode"]): void {
  editSolve(withMode(state.value.solve, mode));
}

/** No request can unsay the pieces of a header, so the controls take over its other rules. */
function askForFewest(reading?: Reading): void {
  const { solve } = state.value;
  const changes = reading?.rearrange?.pieces ? drawn(solve, sketchOf(reading)) : solve;
  editSolve({ ...changes, page: 1, rules: { ...changes.rules, pieces: null } });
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
  return (
    <div class="row task">
      <Tools label="Task" options={MODES} value={mode} set={choose} />
      {mode !== "pack" ? (
        <span>
          into{" "}
          <Field
            label="Pieces"
            value={rules.pieces ?? ""}
            range={[1, MAX_PIECES]}
            {...(mode === "rearrange" && { placeholder: "the fewest", class: "roomy" })}
            set={(text) => (text ? editRules({ pieces: Number(text) }) : askForFewest(reading))}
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
  );
}

export function Settings({ mode, rules, reading, children }: Props): JSX.Element {
  const hasLabels = reading?.board.cells.some(([, , label]) => label);
  return (
    <>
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
      {children}
      <Options mode={mode} rules={rules} />
    </>
  );
}

type Switch = "allow_empty" | "most" | "by_empty" | "sums" | "by_shape" | "congruent";

function Options({ mode, rules }: Props): JSX.Element {
  const tick = (owner: Solving["mode"], name: Switch, text: string): JSX.Element | false =>
    mode === owner && (
      <Tick is={rules[name] ?? false} set={(is) => editRules({ [name]: is })}>
        {text}
      </Tick>
    );
  const hasChoices = Boolean(rules.leave?.includes("..")) || rules.by_empty;
  return (
    <div class="options">
      {mode === "split" && (
        <Tick
          is={rules.any_shape ?? false}
          set={(is) => editRules({ any_shape: is, by_shape: false })}
        >
          Any shape: the pieces need not be alike
        </Tick>
      )}
      {tick("split", "sums", "Equal sums of the numbers in each piece")}
      {tick("rearrange", "congruent", "Congruent: the pieces must all be alike")}
      {!rules.any_shape && (
        <Menu
          label="How pieces may move"
          options={TURNINGS}
          value={rules.turning ?? "flip"}
          set={(turning) => editRules({ turning })}
        />
      )}
      <Tick
        is={rules.convention === "fixed"}
        set={(is) => editRules({ convention: is ? "fixed" : undefined })}
      >
        Show turned and mirrored copies too
      </Tick>
      {tick("pack", "allow_empty", "Cells may stay empty")}
      {tick("pack", "most", "Cover as much as possible")}
      {hasChoices && tick("pack", "by_empty", "Count the ways for each choice")}
      {(!rules.any_shape || rules.by_shape) &&
        tick("split", "by_shape", "Count the ways for each shape of piece")}
    </div>
  );
}
