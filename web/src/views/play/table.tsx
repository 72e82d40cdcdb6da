// A puzzle in play: its board, its buttons and the latest message.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

import { useJob } from "../../library/jobs.js";
import type { Goal, Judgement, Layout, Table as Setting } from "../../library/protocol.js";
import { dateOf } from "../../model/calendar.js";
import { next } from "../../model/next.js";
import { cuttingOf } from "../../model/rules.js";
import { recordOf } from "../../model/shelf.js";
import { CLEAN, type Cutting, type Game, type Printing } from "../../model/state.js";
import { editGame, state } from "../../model/store.js";
import { Button, FingerTick, Undoing } from "../../widgets/controls.js";
import { Desk } from "../../widgets/desk.js";
import { Link } from "../../widgets/link.js";
import { Pieces } from "../../widgets/pieces.js";
import { fitOnScreen } from "../../widgets/reveal.js";
import { Reasons, useAdvice } from "./advice.js";
import { begin } from "./chooser.js";
import { Easel } from "./easel.js";
import { Finds, useJudgement } from "./hunt.js";

type Props = Setting & { game: Game; goal: Goal };

export function Table({ game, goal, layout, given }: Props): JSX.Element {
  const { puzzle, colours, walls, joins, finds, cuts, shown } = game;
  // The answer that is given away is settled by the first hint, so that later moves do not change it.
  const begun = {
    colours: [],
    cuts: game.begun[0],
    joins: game.begun[1],
    hinted: [],
    told: 0,
    finds,
  };
  const hints = useJob("hints", cuts + shown > 0 ? [puzzle, begun] : null);
  const show = (more: Partial<Game>): void =>
    editGame({ ...more, ...(cuts + shown === 0 && { begun: sidesDrawn(game, layout) }) });
  const { stretches, pieces } = hints.reply ?? {};
  const parts = [...(stretches?.slice(0, cuts) ?? []), ...(pieces?.slice(0, shown) ?? [])];
  const hinted = { tiles: parts.flatMap((it) => it.tiles), cuts: parts.flatMap((it) => it.cuts) };

  const attempt = { colours, cuts: walls, joins, hinted: hinted.cuts, told: game.told, finds };
  const judgement = useJudgement(game, goal, attempt);
  const isAnswer = judgement?.standing === "right" || judgement?.standing === "repeated";
  const adviser = useAdvice(game, attempt, isAnswer);
  const isAdvising = adviser.job.status === "running";
  const message = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => fitOnScreen(message.current), []);
  const [checked, setChecked] = useState<Game | null>(null);
  const isAdvised = (isAdvising || adviser.advice) && checked !== game && !isAnswer;
  const isTold = !isAdvised && (judgement?.standing !== "unfinished" || checked === game);
  const verdict = isTold ? judgement : undefined;
  const day = recordOf(puzzle)?.day;
  function check(): void {
    adviser.cancel();
    setChecked(game);
  }
  function advise(): void {
    setChecked(null);
    adviser.ask();
  }
  return (
    <div class="game">
      <div class="brief">
        <h2>{goal.title}</h2>
        <p>
          {day && <strong>The puzzle of {dateOf(day)}. </strong>}
          {goal.statement}
        </p>
        <Pieces given={given} />
      </div>
      <Easel
        game={game}
        layout={layout}
        colours={goal.pieces}
        hinted={hinted}
        faults={verdict?.tiles ?? []}
        advice={adviser.advice}
        isAnswer={isAnswer}
      />
      <div class="stack">
        <div class="row">
          <Button isMain onClick={check}>
            Check
          </Button>
          {goal.has_reasons && (
            <Button isOff={verdict?.standing === "right"} onClick={advise}>
              Hint
            </Button>
          )}
          <Undoing />
          <Button onClick={() => editGame(CLEAN)}>Clear</Button>
        </div>
        <div
          ref={message}
          role="status"
          aria-busy={isAdvising}
          tabIndex={0}
          class={`verdict ${verdict?.standing ?? ""}`}
        >
          {verdict ? (
            <Verdict verdict={verdict} isOver={goal.ways === null || finds.length === goal.ways} />
          ) : isAdvising ? (
            <p>Working out a hint…</p>
          ) : adviser.advice ? (
            <Reasons {...adviser} />
          ) : (
            <p class="help">
              {(parts.length > 0 && goal.hint_note) ||
                "Colour the pieces, or choose Cut and draw along the lines. Each patch of one colour is a piece, and the last needs no colour."}
              {joins.length > 0 && " A thin line joins cells of one piece."}
            </p>
          )}
        </div>
        <div class="row">
          <Button
            isOff={cuts >= (stretches?.length ?? Infinity)}
            onClick={() => show({ cuts: cuts + 1 })}
          >
            Show a cut
          </Button>
          <Button
            isOff={shown >= (pieces?.length ?? Infinity)}
            onClick={() => show({ shown: shown + 1 })}
          >
            Show a piece
          </Button>
          <Button onClick={printBare}>Print this puzzle</Button>
          {"split" in puzzle && goal.ways !== null && (
            <Link to={{ view: "print", print: lessonOn(cuttingOf(puzzle.split)) }}>
              Print a class sheet
            </Link>
          )}
        </div>
        <FingerTick />
        {goal.ways !== null && (
          <Finds game={game} ways={goal.ways} current={verdict?.place ?? null} />
        )}
        <p class="help keys">
          Keys: arrows move; a digit or Space colours, and Shift with an arrow goes on; the letters
          round S cut the side that lies that way; Delete rubs out.
        </p>
        <Desk jobs={[hints, adviser.job]} doing="Finding a hint" />
      </div>
    </div>
  );
}

/** The sides that the player has cut, and those joined. A cell with no colour says nothing. */
function sidesDrawn({ colours, walls, joins }: Game, { sides }: Layout): Game["begun"] {
  const drawn: Game["begun"] = [[], []];
  sides.forEach(({ tiles }, side) => {
    const [a = null, b = null] = tiles.map((tile) => colours[tile]);
    const isColoured = a !== null && b !== null;
    if (walls.includes(side) || (isColoured && a !== b)) drawn[0].push(side);
    else if (isColoured || joins.includes(side)) drawn[1].push(side);
  });
  return drawn;
}

/** Prints the statement and the board, without the player's moves. The class acts only on paper. */
function printBare(): void {
  const { classList } = document.documentElement;
  classList.add("bare");
  addEventListener("afterprint", () => classList.remove("bare"), { once: true });
  window.print();
}

function lessonOn(cutting: Cutting): Printing {
  return { ...state.value.print, sheet: "lesson", design: { ...cutting, seed: 1 }, fixed: false };
}

/** Once the puzzle `isOver`, an answer leads on to another puzzle. */
function Verdict({ verdict, isOver }: { verdict: Judgement; isOver: boolean }): JSX.Element {
  const isAnswer = verdict.standing === "right" || verdict.standing === "repeated";
  return (
    <>
      <strong class={isAnswer && isOver ? "win" : undefined}>{verdict.heading}</strong>
      {verdict.reasons.map((reason) => (
        <p>{reason}</p>
      ))}
      {isAnswer && (
        <Button isMain onClick={() => (isOver ? begin(next(state.value.play)) : editGame(CLEAN))}>
          {isOver ? "Next puzzle" : "Find another"}
        </Button>
      )}
    </>
  );
}
