// What to do with the board, and by which rules.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { get } from "../../library/library.js";
import type { Question, Reading } from "../../library/protocol.js";
import { MAX_PIECES, PLAIN, type Solving, freshSeed, opened, sourceOf } from "../../model/state.js";
import { editSolve, state } from "../../model/store.js";
import { Field, Menu, Tick, Tools } from "../../widgets/controls.js";
import { Link } from "../../widgets/link.js";

const ADJUSTED = 4;
const MODES = [
  { value: "split", text: "Split" },
  { value: "pack", text: "Pack" },
] as const;

interface Props {
  solve: Solving;
  question: Question;
  reading?: Reading;
}

export function Task({ solve, question: { task }, reading }: Props): JSX.Element {
  const set = "pack" in task ? (task.pack.set ?? "") : "";
  const sets = get("catalogue", null)
    .sets.filter(([name, grid]) => grid === reading?.board.grid || name === set)
    .map(([name]) => ({ value: name, text: name }));
  const hasLabels = reading?.board.cells.some(([, , label]) => label);
  return (
    <>
      <div class="row">
        <Tools
          label="Task"
          options={MODES}
          value={solve.mode}
          set={(mode) => editSolve({ mode })}
        />
        {solve.mode === "split" ? (
          <span>
            into{" "}
            <Field
              label="Pieces"
              value={solve.pieces}
              range={[1, MAX_PIECES]}
              set={(text) => editSolve({ pieces: Number(text) })}
            />{" "}
            pieces
          </span>
        ) : (
          <Menu
            label="Pieces to pack"
            options={[{ value: "", text: "its own pieces" }, ...sets]}
            value={set}
            set={(set) => editSolve({ set })}
          />
        )}
      </div>
      {solve.mode === "pack" && (hasLabels || solve.leave) && (
        <div class="stack">
          <div class="row">
            Leave empty
            <Field
              label="Leave empty"
              class="wide"
              value={solve.leave}
              set={(leave) => editSolve({ leave })}
            />
          </div>
          <p class="help">Names such as Oct,6; or one from each range, as in Jan..Dec,1..31.</p>
        </div>
      )}
    </>
  );
}

export function Rules({ solve }: { solve: Solving }): JSX.Element {
  const tick = (name: "fixed" | "empty" | "most" | "byEmpty", text: string): JSX.Element => (
    <Tick is={solve[name]} set={(is) => editSolve({ [name]: is })}>
      {text}
    </Tick>
  );
  const isPack = solve.mode === "pack";
  return (
    <div class="options">
      <Tick is={!solve.flip} set={(is) => editSolve({ flip: !is })}>
        Pieces may not be turned over
      </Tick>
      {tick("fixed", "Show turned and mirrored copies too")}
      {isPack && tick("empty", "Cells may stay empty")}
      {isPack && tick("most", "Cover as much as possible")}
      {isPack &&
        (solve.leave.includes("..") || solve.byEmpty) &&
        tick("byEmpty", "Count the ways for each choice")}
    </div>
  );
}

/** What else can be done with a board. */
export function Uses({ solve, canSplit }: { solve: Solving; canSplit: boolean }): JSX.Element {
  const { play, print } = state.value;
  const seed = useMemo(freshSeed, [solve]);
  const split = { source: sourceOf(solve), pieces: solve.pieces, flip: solve.flip };
  const commission = { ...PLAIN, ...split, seed };
  if (!canSplit) {
    const adjusted = { ...commission, adjust: ADJUSTED };
    return (
      <Link to={{ view: "play", play: { ...play, commission: adjusted } }}>
        Make a puzzle of it, by changing up to {ADJUSTED} cells
      </Link>
    );
  }
  return (
    <p class="links">
      <Link to={{ view: "play", play: opened(play, { split }) }}>Play this board</Link>
      <Link to={{ view: "play", play: { ...play, commission } }}>Design a puzzle on it</Link>
      <Link to={{ view: "print", print: { ...print, sheet: "lesson", commission } }}>
        Print a class sheet
      </Link>
    </p>
  );
}
