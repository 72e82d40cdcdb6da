// The fewest pieces of a rearrangement. A worker that is stopped has nothing to show, so a short
// search gives a first answer, and longer ones then try to better it or to prove it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { commandOf } from "../../library/commands.js";
import { useJob } from "../../library/jobs.js";
import type { RearrangeReply, Rearranging } from "../../library/protocol.js";
import { Button } from "../../widgets/controls.js";
import { Command, Desk } from "../../widgets/desk.js";
import { Headline } from "../../widgets/headline.js";
import { Answers } from "../../widgets/pictures.js";
import { counted, sentence } from "../../words.js";
import { type Props, Ways } from "./ways.js";

const GLANCE_SECONDS = 1;
const SEARCH_SECONDS = 20;
/** Each further search takes so many times as long as the last. */
const PATIENCE = 6;

function isSettled(reply?: RearrangeReply): boolean {
  return reply !== undefined && (reply.proved || reply.complete);
}

export function Fewest({ solve, question, notes }: Props): JSX.Element {
  const { source, target = "", request } = question;
  const within = (seconds: number): Rearranging => ({
    source,
    target,
    request: { ...request, limit: 1 },
    seconds,
  });
  const glance = useJob("rearrange", within(GLANCE_SECONDS));
  const [{ seconds, earlier }, setEffort] = useState({
    seconds: SEARCH_SECONDS,
    earlier: null as typeof glance | null,
  });
  const isOpen = glance.reply !== undefined && !isSettled(glance.reply);
  const search = useJob("rearrange", isOpen ? within(seconds) : null);
  const best = search.reply ? search : (earlier ?? glance);
  const { reply, statement, answers } = best;

  const [headline, detail] = reply ? verdict(reply) : [];
  const lead = (
    <>
      {statement && <p class="question">{statement}</p>}
      {headline && <Headline text={headline} />}
      {detail && <p>{detail}</p>}
    </>
  );
  if (reply?.proved) {
    const counting = { ...question, request: { ...request, pieces: reply.pieces } };
    return <Ways solve={solve} question={counting} notes={notes} lead={lead} known={answers} />;
  }
  const [command, longer] = [
    commandOf("rearrange", { source, target, request }),
    seconds * PATIENCE,
  ];
  return (
    <>
      <div role="status">
        {lead}
        <p class="help">{[...best.notices, ...notes].join(" ")}</p>
      </div>
      <Desk
        jobs={[glance, search]}
        doing={reply?.pieces ? "Looking for fewer pieces" : "Searching"}
        command={command}
      />
      {reply && <Answers answers={answers} kind="pairs" name="The best so far, unproved" />}
      {search.reply && !isSettled(search.reply) && (
        <div class="stack command">
          <Button onClick={() => setEffort({ seconds: longer, earlier: search })}>
            Search for up to {longer / 60} minutes
          </Button>
          <p class="help">The search ran out of time. The command line is faster:</p>
          <Command command={command} />
        </div>
      )}
    </>
  );
}

function verdict({ pieces, proved, bound, reason }: RearrangeReply): [string, string] {
  const floor = bound > 1 ? ` Fewer than ${bound} will not do.` : "";
  if (reason) return ["No answer", sentence(reason)];
  if (pieces === null) return ["No answer so far", `The search is not complete.${floor}`];
  if (pieces === 1) return ["1 piece", "The two shapes are the same already, so no cut is needed."];
  return proved
    ? [counted(pieces, "piece"), "This is the fewest: it is proved that fewer will not do."]
    : [`${counted(pieces, "piece")} so far`, `It is unproved that this is the fewest.${floor}`];
}
