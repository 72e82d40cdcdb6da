// A hint with its reason. It is drawn on the board as a move, and told until the next one.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import { type Job, useJob } from "../../library/jobs.js";
import type { Advice, Attempt } from "../../library/protocol.js";
import { type Game, united } from "../../model/state.js";
import { editGame, state } from "../../model/store.js";
import { Button } from "../../widgets/controls.js";

interface Adviser {
  job: Job;
  /** The hint, or the step of its proof that is shown. */
  advice?: Advice;
  /** How many steps its proof has, and which is shown. The hint itself is step 0. */
  steps: number;
  step: number;
  turnTo: (step: number) => void;
  /** Each call gives a hint, even if the last is still being worked out. */
  ask: () => void;
  /** Drops the hints that have not come yet. */
  cancel: () => void;
}

export function useAdvice(game: Game, attempt: Attempt, isAnswer: boolean): Adviser {
  const [asked, setAsked] = useState<{ game: Game; hints: number } | null>(null);
  const isWanted = asked?.game === game && !isAnswer;
  const [given, setGiven] = useState<{ game: Game; advice: Advice } | null>(null);
  const [step, turnTo] = useState(0);
  const job = useJob("advice", isWanted ? [game.puzzle, attempt] : null);
  useLayoutEffect(() => {
    const advice = job.reply;
    if (!isWanted) setAsked(null);
    if (!isWanted || !advice) return;
    turnTo(0);
    editGame({
      walls: united(game.walls, advice.cuts),
      joins: united(game.joins, advice.joins),
      told: advice.told,
      ...(advice.is_layout_known && advice.guides.length > 0 && { guides: advice.guides }),
    });
    const now = state.peek().play.game;
    setGiven({ game: now, advice });
    // The player must mend a mistake before the hints can go on.
    const isLast = asked.hints === 1 || advice.is_mistake || advice.text === "";
    setAsked(isLast ? null : { game: now, hints: asked.hints - 1 });
  }, [job.reply, asked, isWanted]);
  function ask(): void {
    const now = state.peek().play.game;
    if (job.status === "stopped") job.start();
    setAsked((asked) => ({ game: now, hints: asked?.game === now ? asked.hints + 1 : 1 }));
  }
  const hint = given?.game === game ? given.advice : undefined;
  return {
    job,
    advice: hint?.why[step - 1] ?? hint,
    steps: hint?.why.length ?? 0,
    step,
    turnTo,
    ask,
    cancel: () => setAsked(null),
  };
}

export function Reasons({ advice, steps, step, turnTo }: Adviser): JSX.Element {
  return (
    <div class="advice">
      {steps > 0 && (
        <Button onClick={() => turnTo(step < steps ? step + 1 : 0)}>
          {step === 0 ? "Why?" : step < steps ? "Go on" : "Done"}
        </Button>
      )}
      <p>
        {step > 0 && <strong>{`${step} of ${steps}. `}</strong>}
        {advice?.text === ""
          ? "No rule goes further from here. “Show a cut” may help."
          : advice?.text}
      </p>
    </div>
  );
}
