// Play: one of Dudeney's puzzles, a new one, or a board from Solve.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { commandOf } from "../../library/commands.js";
import { useJob } from "../../library/jobs.js";
import { ask } from "../../library/library.js";
import { spellDesign } from "../../model/address/board.js";
import { spell } from "../../model/address/values.js";
import { designing } from "../../model/next.js";
import { askedOf, commissionOf, inForce } from "../../model/rules.js";
import { opened, shelve } from "../../model/shelf.js";
import { type Design, type Game, nameOf, typed } from "../../model/state.js";
import { move, state } from "../../model/store.js";
import { Button } from "../../widgets/controls.js";
import { Desk, Refusal } from "../../widgets/desk.js";
import { Chooser, Solved, begin } from "./chooser.js";
import { Table } from "./table.js";

export function Play(): JSX.Element {
  const { play } = state.value;
  return (
    <div class="stack play">
      <Chooser play={play} />
      <section id="result" tabIndex={-1} aria-label="The puzzle">
        {play.design ? (
          <Designing design={play.design} day={play.day} />
        ) : (
          <Setting game={play.game} />
        )}
      </section>
      <Solved />
    </div>
  );
}

function Designing({ design, day }: { design: Design; day?: string }): JSX.Element {
  const job = useJob("design", commissionOf(design));
  const { board, reason } = job.reply ?? {};
  useEffect(() => {
    if (!board) return;
    const split = askedOf({ ...inForce(design), source: typed(board.trimEnd()) });
    const play = opened({ split });
    shelve(play.game, { design: spell("play", spellDesign(design)), ...(day && { day }) });
    move({ play });
  }, [board]);
  if (reason) {
    return (
      <div class="stack">
        <Refusal error={reason} tooLarge={false} />
        <div class="row">
          <Button onClick={() => begin(designing(state.value.play, design))}>Try again</Button>
        </div>
      </div>
    );
  }
  return <Desk jobs={[job]} doing="Designing" />;
}

function Setting({ game }: { game: Game }): JSX.Element {
  const [table, command] = [ask("table", game.puzzle), commandOf("goal", game.puzzle)];
  const goal = useJob("goal", table.reply ? game.puzzle : null);
  if (table.error !== undefined) return <Refusal {...table} command={command} />;
  if (!goal.reply) return <Desk jobs={[goal]} doing="Setting out the puzzle" />;
  return <Table key={nameOf(game.puzzle)} game={game} goal={goal.reply} {...table.reply} />;
}
