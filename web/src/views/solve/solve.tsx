// Solve: split a board, or pack pieces into it.

import type { JSX } from "preact";

import { over, questionOf, readingOf } from "../../model/rules.js";
import { state } from "../../model/store.js";
import { Editor } from "./editor.js";
import { Examples } from "./examples.js";
import { Paste } from "./paste.js";
import { Results } from "./results.js";
import { Task } from "./task.js";

export function Solve(): JSX.Element {
  const { solve } = state.value;
  const [outcome, question] = [readingOf(solve), questionOf(solve)];
  const reading = outcome.reply;
  return (
    <div class="view">
      <section class="panel" aria-label="The board">
        <Examples />
        <Editor solve={solve} reading={reading} />
        <Task
          mode={solve.mode}
          rules={over(reading?.[solve.mode], question.request)}
          reading={reading}
        />
        <Paste solve={solve} reading={reading} />
      </section>
      <Results solve={solve} question={question} outcome={outcome} />
    </div>
  );
}
