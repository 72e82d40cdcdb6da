// A hint with its reason. It is drawn on the board as a move, and told until the next one.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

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
  ask: () => void;
}

export function useAdvice(game: Game, attempt: Attempt): Adviser {
  const [asked, setAsked] = useState<Game | null>(null);
  const [given, setGiven] = useState<{ game: Game; advice: Advice } | null>(null);
  const [step, turnTo] = useState(0);
  const job = useJob("advice", asked === game ? [game.puzzle, attempt] : null);
  useEffect(() => {
    const advice = job.reply;
    if (!advice) return;
    setAsked(null);
    turnTo(0);
    editGame({
      walls: united(game.walls, advice.cuts),
      joins: united(game.joins, advice.joins),
      told: advice.told,
      ...(advice.is_layout_known && advice.guides.length > 0 && { guides: advice.guides }),
    });
    setGiven({ game: state.value.play.game, advice });
  }, [job.reply]);
  const hint = given?.game === game ? given.advice : undefined;
  return {
    job,
    advice: hint?.why[step - 1] ?? hint,
    steps: hint?.why.length ?? 0,
    step,
    turnTo,
    ask: () => setAsked(game),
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
