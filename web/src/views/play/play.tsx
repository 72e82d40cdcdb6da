// Play: one of Dudeney's puzzles, a new one, or a board from Solve.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { commandOf } from "../../library/commands.js";
import { useJob } from "../../library/jobs.js";
import { ask } from "../../library/library.js";
import { askedOf, commissionOf, inForce } from "../../model/rules.js";
import { type Design, type Game, nameOf, opened, typed } from "../../model/state.js";
import { move, state } from "../../model/store.js";
import { Desk, Refusal } from "../../widgets/desk.js";
import { Chooser } from "./chooser.js";
import { Table } from "./table.js";

export function Play(): JSX.Element {
  const { play } = state.value;
  return (
    <>
      <Chooser play={play} />
      <section id="result" tabIndex={-1} aria-label="The puzzle">
        {play.design ? <Designing {...play.design} /> : <Setting game={play.game} />}
      </section>
    </>
  );
}

function Designing(design: Design): JSX.Element {
  const job = useJob("design", commissionOf(design));
  const { board, reason } = job.reply ?? {};
  useEffect(() => {
    if (!board) return;
    const split = askedOf({ ...inForce(design), source: typed(board.trimEnd()) });
    move({ play: opened(state.value.play, { split }) });
  }, [board]);
  if (reason) return <Refusal error={reason} tooLarge={false} />;
  return <Desk jobs={[job]} doing="Designing" />;
}

function Setting({ game }: { game: Game }): JSX.Element {
  const [table, command] = [ask("table", game.puzzle), commandOf("goal", game.puzzle)];
  const goal = useJob("goal", table.reply ? game.puzzle : null);
  if (table.error !== undefined) return <Refusal {...table} command={command} />;
  if (!goal.reply) return <Desk jobs={[goal]} doing="Setting out the puzzle" />;
  return <Table key={nameOf(game.puzzle)} game={game} goal={goal.reply} {...table.reply} />;
}
