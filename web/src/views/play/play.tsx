// Play: one of Dudeney's puzzles, a new one, or a board from Solve.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { designCommand, puzzleCommand } from "../../library/commands.js";
import { useJob } from "../../library/jobs.js";
import { ask } from "../../library/library.js";
import type { Commission } from "../../library/protocol.js";
import { type Game, nameOf, opened, typed } from "../../model/state.js";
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
        {play.commission ? <Designing {...play.commission} /> : <Setting game={play.game} />}
      </section>
    </>
  );
}

function Designing(commission: Commission): JSX.Element {
  const job = useJob("design", commission);
  const board = job.reply?.board;
  useEffect(() => {
    if (!board) return;
    const { pieces, flip } = commission;
    const split = { source: typed(board.trimEnd()), pieces, flip };
    move({ play: opened(state.value.play, { split }) });
  }, [board]);
  return <Desk jobs={[job]} doing="Designing" command={designCommand(commission)} />;
}

function Setting({ game }: { game: Game }): JSX.Element {
  const [table, command] = [ask("table", game.puzzle), puzzleCommand(game.puzzle)];
  const goal = useJob("goal", table.reply ? game.puzzle : null);
  if (table.error !== undefined) return <Refusal {...table} command={command} />;
  if (!goal.reply) return <Desk jobs={[goal]} doing="Setting out the puzzle" command={command} />;
  return <Table key={nameOf(game.puzzle)} game={game} goal={goal.reply} {...table.reply} />;
}
