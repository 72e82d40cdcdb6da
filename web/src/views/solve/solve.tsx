// Solve: split a board, or pack pieces into it.

import type { JSX } from "preact";

import { ask } from "../../library/library.js";
import type { Grid, Question, Reading } from "../../library/protocol.js";
import { type Solving, sourceOf } from "../../model/state.js";
import { state } from "../../model/store.js";
import { Editor } from "./editor.js";
import { Examples } from "./examples.js";
import { Paste } from "./paste.js";
import { Results } from "./results.js";
import { Rules, Task } from "./task.js";

const USUAL_SETS: Partial<Record<Grid, string>> = {
  square: "pentominoes",
  triangle: "hexiamonds",
  hexagon: "tetrahexes",
};

function questionOf(solve: Solving, reading: Reading | undefined): Question {
  const { mode, pieces, empty, most, leave, flip, fixed } = solve;
  const usual = reading?.given.length ? "" : USUAL_SETS[reading?.board.grid ?? "square"];
  const pack = { set: (solve.set ?? usual) || null, empty, most, leave: leave || null };
  const task = mode === "split" ? { split: { pieces } } : { pack };
  return { source: sourceOf(solve), task, flip, fixed };
}

export function Solve(): JSX.Element {
  const { solve } = state.value;
  const outcome = ask("read", sourceOf(solve));
  const [reading, question] = [outcome.reply, questionOf(solve, outcome.reply)];
  return (
    <div class="view">
      <section class="panel" aria-label="The board">
        <Examples />
        <Editor solve={solve} reading={reading} />
        <Task solve={solve} question={question} reading={reading} />
        <Rules solve={solve} />
        <Paste solve={solve} reading={reading} />
      </section>
      <Results
        solve={solve}
        question={question}
        failure={outcome.error === undefined ? undefined : outcome}
      />
    </div>
  );
}
