// A puzzle in play: its board, its hints, the verdict and, in a hunt, the finds.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { useJob } from "../../library/jobs.js";
import { ask } from "../../library/library.js";
import type { Goal, Judgement, Table as Setting } from "../../library/protocol.js";
import { cuttingOf, inForce } from "../../model/rules.js";
import { CLEAN, type Cutting, type Game, type Printing, typed } from "../../model/state.js";
import { editGame, move, state } from "../../model/store.js";
import { Button, Undoing } from "../../widgets/controls.js";
import { Desk } from "../../widgets/desk.js";
import { Link } from "../../widgets/link.js";
import { Picture } from "../../widgets/pictures.js";
import { Pieces } from "../../widgets/pieces.js";
import { Reasons, useAdvice } from "./advice.js";
import { Easel } from "./easel.js";

export function Table({
  game,
  goal,
  layout,
  given,
}: Setting & { game: Game; goal: Goal }): JSX.Element {
  const { puzzle, colours, walls, joins, finds, cuts, shown } = game;
  const hints = useJob("hints", cuts + shown > 0 ? [puzzle, finds] : null);
  const { stretches, pieces } = hints.reply ?? {};
  const told = [...(stretches?.slice(0, cuts) ?? []), ...(pieces?.slice(0, shown) ?? [])];
  const hinted = { tiles: told.flatMap((it) => it.tiles), cuts: told.flatMap((it) => it.cuts) };

  const attempt = { colours, cuts: walls, joins, hinted: hinted.cuts, finds };
  const adviser = useAdvice(game, attempt);
  const judgement = ask("judge", [puzzle, goal, attempt]).reply;
  const [checked, setChecked] = useState<{ game: Game } | null>(null);
  const isTold = judgement?.standing !== "unfinished" || checked?.game === game;
  const verdict = isTold ? judgement : undefined;

  // The next hints will be for another way, so any that made this one are drawn as cuts.
  const find = judgement?.find;
  useEffect(() => {
    if (!find) return;
    editGame(
      { finds: [...finds, find], cuts: 0, shown: 0, ...(told.length > 0 && { walls: find }) },
      move,
    );
  }, [find]);

  const isFound = typeof verdict?.place === "number" && finds.length !== goal.ways;
  return (
    <div class="game">
      <div class="stack">
        <h2>{goal.title}</h2>
        <p>{goal.statement}</p>
        <Pieces given={given} />
      </div>
      <Easel
        game={game}
        layout={layout}
        colours={goal.pieces}
        hinted={hinted}
        faults={verdict?.tiles ?? []}
        advice={adviser.advice}
      />
      <div class="stack">
        <div class="row">
          <Button isMain={!isFound} onClick={() => setChecked({ game })}>
            Check
          </Button>
          <Undoing />
          <Button isMain={isFound} onClick={() => editGame(CLEAN)}>
            {isFound ? "Find another" : "Clear"}
          </Button>
        </div>
        <div class="row">
          {goal.has_reasons && (
            <Button isOff={verdict?.standing === "right"} onClick={adviser.ask}>
              Hint
            </Button>
          )}
          <Button
            isOff={cuts >= (stretches?.length ?? Infinity)}
            onClick={() => editGame({ cuts: cuts + 1 })}
          >
            Show a cut
          </Button>
          <Button
            isOff={shown >= (pieces?.length ?? Infinity)}
            onClick={() => editGame({ shown: shown + 1 })}
          >
            Show a piece
          </Button>
        </div>
        <Reasons advice={adviser.advice} />
        <Verdict verdict={verdict} occasion={checked} />
        <Desk jobs={[hints, adviser.job]} doing="Finding a hint" />
        {told.length > 0 && <p>{goal.hint_note}</p>}
        {goal.ways !== null && (
          <Finds game={game} ways={goal.ways} current={verdict?.place ?? null} />
        )}
        {"split" in puzzle && (
          <Link to={{ view: "print", print: printing(cuttingOf(puzzle.split), goal) }}>
            Print this puzzle
          </Link>
        )}
        <p class="help">
          {" "}
          Colour the pieces, or choose Cut and draw along the lines. Each patch of one colour is a
          piece, and the last needs no colour.{" "}
          {joins.length > 0 && "A thin line joins cells of one piece. "}
          <span class="keys">
            Keys: arrows move; a digit or Space colours, and Shift with an arrow goes on; the
            letters round S cut the side that lies that way; Delete rubs out.
          </span>
        </p>
      </div>
    </div>
  );
}

function printing(cutting: Cutting, { ways }: Goal): Printing {
  const { board, split } = ask("read", [cutting.source, null]).reply ?? {};
  // A book obeys a header whatever it is asked, so one that the player overrode is left out.
  const isOverridden = board && split?.pieces && (cutting.pieces ?? cutting.turning);
  const text = isOverridden && ask("write", board).reply;
  const design = { ...(text ? { ...inForce(cutting), source: typed(text) } : cutting), seed: 1 };
  return { ...state.value.print, sheet: ways === null ? "own" : "lesson", design };
}

/** It comes into view when it changes, and on each `occasion`. */
function Verdict({ verdict, occasion }: { verdict?: Judgement; occasion: unknown }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (verdict) root.current?.scrollIntoView({ block: "nearest" });
  }, [verdict, occasion]);
  return (
    <div ref={root} role="status" class={`verdict ${verdict?.standing ?? ""}`}>
      {verdict && <strong>{verdict.heading}</strong>}
      {verdict?.reasons.map((reason) => (
        <p>{reason}</p>
      ))}
    </div>
  );
}

function Finds({
  game,
  ways,
  current,
}: {
  game: Game;
  ways: number;
  current: number | null;
}): JSX.Element {
  const finds = ask("finds", [game.puzzle, game.finds]).reply ?? [];
  return (
    <section class="stack" aria-label="Your finds">
      <div class="row">
        <h3>
          You have found {finds.length} of the {ways} ways
        </h3>
        <Button isOff={finds.length === 0} onClick={() => editGame({ ...CLEAN, finds: [] })}>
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
