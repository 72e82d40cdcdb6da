// A hint with its reason. It is drawn on the board as a move, and told until the next one.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { type Job, useJob } from "../../library/jobs.js";
import type { Advice, Attempt } from "../../library/protocol.js";
import { type Game, united } from "../../model/state.js";
import { editGame, state } from "../../model/store.js";

interface Adviser {
  job: Job;
  advice?: Advice;
  ask: () => void;
}

export function useAdvice(game: Game, attempt: Attempt): Adviser {
  const [asked, setAsked] = useState<Game | null>(null);
  const [given, setGiven] = useState<{ game: Game; advice: Advice } | null>(null);
  const job = useJob("advice", asked === game ? [game.puzzle, attempt] : null);
  useEffect(() => {
    const advice = job.reply;
    if (!advice) return;
    setAsked(null);
    editGame({ walls: united(game.walls, advice.cuts), joins: united(game.joins, advice.joins) });
    setGiven({ game: state.value.play.game, advice });
  }, [job.reply]);
  return {
    job,
    advice: given?.game === game ? given.advice : undefined,
    ask: () => setAsked(game),
  };
}

export function Reasons({ advice }: { advice: Advice }): JSX.Element {
  return (
    <>
      {advice.reasons.map((reason) => (
        <p>{reason}</p>
      ))}
      {advice.reasons.length === 0 && <p>No rule goes further from here. “Show a cut” may help.</p>}
    </>
  );
}
