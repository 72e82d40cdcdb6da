// The verdict on a game and, in a hunt, the ways that have been found.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { ask } from "../../library/library.js";
import type { Attempt, Goal, Judgement } from "../../library/protocol.js";
import { noteSolved } from "../../model/shelf.js";
import { CLEAN, type Game } from "../../model/state.js";
import { editGame, move } from "../../model/store.js";
import { Button } from "../../widgets/controls.js";
import { Picture } from "../../widgets/pictures.js";

/** Whether the cuts that were given away make an answer by themselves. */
function isGivenAway({ puzzle }: Game, goal: Goal, { hinted }: Attempt): boolean {
  const alone = { colours: [], cuts: [], joins: [], hinted, told: 0, finds: [] };
  return hinted.length > 0 && ask("judge", [puzzle, goal, alone]).reply?.standing === "right";
}

function unearned(judgement: Judgement): Judgement {
  const reason = "The hints gave it all away, so the puzzle does not count as solved.";
  return { ...judgement, heading: "All is shown.", reasons: [...judgement.reasons, reason] };
}

/** Judges the attempt, and notes a new find or a win. */
export function useJudgement(game: Game, goal: Goal, attempt: Attempt): Judgement | undefined {
  const { puzzle, finds } = game;
  const isGift = isGivenAway(game, goal, attempt);
  const judge = (finds: number[][]): Judgement | undefined =>
    ask("judge", [puzzle, goal, { ...attempt, finds }]).reply;
  // The latest find is news until it leaves the board. If it is drawn again, it is a repeat.
  const isNews = useRef(false);
  const news = isNews.current && finds.length > 0 ? judge(finds.slice(0, -1)) : undefined;
  isNews.current = Boolean(news?.find) && String(news?.find) === String(finds.at(-1));
  const judgement = isNews.current ? news : judge(finds);
  const find = isNews.current ? null : judgement?.find;
  const isWon = goal.ways === null ? judgement?.standing === "right" : finds.length === goal.ways;
  const isEarned = goal.ways === null ? !isGift : game.gifts < goal.ways;
  useLayoutEffect(() => {
    if (isWon && isEarned) noteSolved(game);
    if (!find) return;
    isNews.current = true;
    // The next hints will be for another way, so any that made this one are drawn as cuts.
    const walls = attempt.hinted.length > 0 ? find : game.walls;
    const gifts = game.gifts + Number(isGift);
    editGame({ finds: [...finds, find], gifts, cuts: 0, shown: 0, walls }, move);
  }, [find, isWon, isEarned]);
  return isWon && !isEarned && judgement?.standing === "right" ? unearned(judgement) : judgement;
}

interface Props {
  game: Game;
  ways: number;
  /** The place of the find that is on the board. */
  current: number | null;
}

export function Finds({ game, ways, current }: Props): JSX.Element {
  const finds = ask("finds", [game.puzzle, game.finds]).reply ?? [];
  return (
    <section class="stack" aria-label="Your finds">
      <div class="row">
        <h3>
          You have found {finds.length} of the {ways} ways
        </h3>
        <Button
          isOff={finds.length === 0}
          onClick={() => editGame({ ...CLEAN, finds: [], gifts: 0 })}
        >
          Start again
        </Button>
      </div>
      <ol class="finds">
        {finds.map(({ svg }, place) => (
          <li aria-current={place === current}>
            <Picture svg={svg} alt={`Your way no. ${place + 1}`} />
            <span aria-hidden="true">{place + 1}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}
