// The shape to make: as it is typed, and as it was read.

import type { JSX } from "preact";

import type { Outcome, Target } from "../../library/protocol.js";
import { type Question, readingOf } from "../../model/rules.js";
import type { Solving } from "../../model/state.js";
import { editSolve } from "../../model/store.js";
import { offersFor } from "../../model/target.js";
import { Button } from "../../widgets/controls.js";
import { Refusal } from "../../widgets/desk.js";
import { Pieces } from "../../widgets/pieces.js";
import { counted } from "../../words.js";

const MOST_OFFERS = 3;
const MOST_LINES = 8;

interface Props {
  solve: Solving;
  question: Question;
  /** There is none while the board cannot be read, or no target is known. */
  outcome?: Outcome<Target>;
}

export function TargetBox({ solve, question, outcome }: Props): JSX.Element {
  const { source, target = "" } = question;
  const { square, all } = offersFor(source);
  const others = all.filter((size) => size !== target).slice(0, MOST_OFFERS);
  const layout = outcome?.reply?.layout;
  function swap(): void {
    // A target takes its grid from the board, which it cannot do once it is the board itself.
    const grid = readingOf(solve).reply?.board.grid;
    const options = { ...source.options, ...(grid !== "square" && { grid }) };
    editSolve({ board: target, target: source.text, options, sketch: null, draft: null });
  }
  return (
    <>
      <label>
        The shape to make
        <textarea
          class="target"
          rows={Math.min(solve.target.split("\n").length, MOST_LINES)}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          aria-label="The shape to make"
          placeholder={square ?? "A size, or rows of #"}
          value={solve.target}
          onInput={(event) => editSolve({ target: event.currentTarget.value }, "typing the target")}
        />
      </label>
      <p class="help">
        {square && !solve.target.trim() && `${square} has the same area. For another shape, `}
        {square && !solve.target.trim() ? "type" : "Type"} a size, or paste a text in which # is a
        cell. To draw it, swap it with the board.
      </p>
      {outcome?.error !== undefined && <Refusal error={outcome.error} tooLarge={false} />}
      {layout && (
        <Pieces
          label="The target, as it was read"
          given={[{ layout, caption: `The target has ${counted(layout.tiles.length, "cell")}.` }]}
        />
      )}
      <div class="row">
        {others.length > 0 && "Try"}
        {others.map((size) => (
          <Button onClick={() => editSolve({ target: size })}>{size}</Button>
        ))}
        <Button isOff={!layout} onClick={swap}>
          Swap with the board
        </Button>
      </div>
    </>
  );
}
