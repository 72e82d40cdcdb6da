// The result of the Solve view, or what it is waiting for.

import type { JSX } from "preact";

import { commandOf } from "../../library/commands.js";
import type { Outcome, Reading, Target } from "../../library/protocol.js";
import { intake } from "../../model/intake.js";
import type { Question } from "../../model/rules.js";
import { isUnsettled } from "../../model/sketch.js";
import type { Rules, Solving } from "../../model/state.js";
import { Refusal } from "../../widgets/desk.js";
import { Signposted } from "../../widgets/headline.js";
import { Fewest } from "./fewest.js";
import { Ways } from "./ways.js";

interface Props {
  solve: Solving;
  question: Question;
  /** Those in force. */
  rules: Rules;
  outcome: Outcome<Reading>;
  target?: Outcome<Target>;
}

export function Results(props: Props): JSX.Element {
  return (
    <section id="result" class="stack" tabIndex={-1} aria-label="The result">
      <Result {...props} />
    </section>
  );
}

function Result({ solve, question, rules, outcome, target }: Props): JSX.Element {
  const [command, rearranges] = [commandOf(solve.mode, question), solve.mode === "rearrange"];
  if (intake.value) return <p class="message">The answer waits until the picture is read.</p>;
  if (solve.sketch && isUnsettled(solve.sketch)) {
    const step = solve.sketch.tracing?.isPlacing ? "placed the corners" : "checked the board";
    return <p class="message">The answer waits until you have {step}.</p>;
  }
  if (solve.board === "")
    return <p class="message">The board is empty. Draw on it, or paste one.</p>;
  if (outcome.error !== undefined) {
    return (
      <Signposted text="Cannot be read">
        <Refusal {...outcome} command={command} />
      </Signposted>
    );
  }
  if (rearranges && !target) {
    return (
      <p class="message">Choose a target: type a size or rows of # under “The shape to make”.</p>
    );
  }
  if (target?.error !== undefined) {
    return <p class="message">The shape to make cannot be read. The reason is shown below it.</p>;
  }
  const notes = [...(solve.sketch ? [] : outcome.reply.notes), ...(target?.reply.notes ?? [])];
  const View = rearranges && !rules.pieces ? Fewest : Ways;
  return <View key={command} solve={solve} question={question} notes={notes} />;
}
