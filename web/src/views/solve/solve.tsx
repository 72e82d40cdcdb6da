// Solve: split a board, pack pieces into it, or rearrange it into another shape.

import type { JSX } from "preact";

import { ask } from "../../library/library.js";
import { over, questionOf, readingOf } from "../../model/rules.js";
import { state } from "../../model/store.js";
import { Editor, GridMenu } from "./editor.js";
import { Examples } from "./examples.js";
import { Paste } from "./paste.js";
import { Chooser } from "./picture/chooser.js";
import { Results } from "./results.js";
import { TargetBox } from "./target.js";
import { Settings, Task } from "./task.js";

export function Solve(): JSX.Element {
  const { solve } = state.value;
  const [outcome, question] = [readingOf(solve), questionOf(solve)];
  const reading = outcome.reply;
  const target =
    reading && question.target ? ask("target", [question.source, question.target]) : undefined;
  const rules = over(target?.reply?.stated, over(reading?.[solve.mode], question.request));
  return (
    <div class="view">
      <section class="panel" aria-label="The board">
        <div class="row halves">
          <Examples />
          <GridMenu solve={solve} reading={reading} />
        </div>
        <Chooser />
        <Task mode={solve.mode} rules={rules} reading={reading} />
        <Editor solve={solve} reading={reading} hasSums={Boolean(rules.sums)} />
        <Settings mode={solve.mode} rules={rules} reading={reading}>
          {solve.mode === "rearrange" && (
            <TargetBox solve={solve} question={question} outcome={target} />
          )}
        </Settings>
        <Paste solve={solve} reading={reading} />
      </section>
      <Results solve={solve} question={question} rules={rules} outcome={outcome} target={target} />
    </div>
  );
}
