// The answers to one question, fetched a few pages at a time while they are counted.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { commandOf } from "../../library/commands.js";
import { useJob } from "../../library/jobs.js";
import type { Asked, Outcome, PackReply, Reading } from "../../library/protocol.js";
import { MAX_PAGE, type Rules, type Solving } from "../../model/state.js";
import { move } from "../../model/store.js";
import { Desk, Refusal } from "../../widgets/desk.js";
import { Gallery, PAGE, lastPage } from "../../widgets/gallery.js";
import { Headline } from "../../widgets/headline.js";
import { convention, counted, sentence } from "../../words.js";
import { Uses } from "./task.js";

const BATCH = 10 * PAGE;

interface Props {
  solve: Solving;
  question: Asked<Rules>;
}

export function Results({ outcome, ...props }: Props & { outcome: Outcome<Reading> }): JSX.Element {
  const { solve, question } = props;
  const notes = solve.sketch ? [] : (outcome.reply?.notes ?? []);
  const [failure, command] = [
    outcome.error !== undefined && outcome,
    commandOf(solve.mode, question),
  ];
  return (
    <section id="result" class="stack" tabIndex={-1} aria-label="The result">
      {solve.board === "" && <p class="message">The board is empty. Draw on it, or paste one.</p>}
      {solve.board !== "" && failure && <Refusal {...failure} command={command} />}
      {!failure && <Found key={command} {...props} notes={notes} />}
    </section>
  );
}

function Found({ solve, question, notes }: Props & { notes: string[] }): JSX.Element {
  const { source, request } = question;
  const isFixed = request.convention === "fixed";
  const count = useJob(solve.mode, { source, request: { ...request, count: true } });
  const search = count.reply;
  const number = search?.[isFixed ? "fixed" : "distinct"] ?? null;
  const total = number === null ? null : BigInt(number);

  const wanted = (solve.page - 1) * PAGE;
  const before = total !== null && wanted >= total ? Number(lastPage(total)) - 1 : wanted;
  const skip = before - (before % BATCH);
  const listed = { ...request, by_empty: undefined, limit: skip + BATCH };
  const pictures = useJob(solve.mode, { source, request: listed, skip });
  const answers = pictures.answers.slice(before - skip, before - skip + PAGE);
  const seen = pictures.answers.length && skip + pictures.answers.length;
  const turnTo = (page: number): void =>
    move({ solve: { ...solve, page: Math.min(page, MAX_PAGE) } });

  // A page that was stopped before its first picture gives way to the last that had some.
  const lastFull = useRef(1);
  if (answers.length > 0) lastFull.current = before / PAGE + 1;

  const statement = pictures.statement ?? count.statement;
  return (
    <>
      <div role="status">
        {statement && <p class="question">{statement} In how many ways?</p>}
        <Summary search={search} found={pictures.reply} seen={seen} isFixed={isFixed} />
        <p class="help">{[...count.notices, ...notes].join(" ")}</p>
      </div>
      {solve.mode === "split" && <Uses solve={solve} canSplit={total !== 0n} />}
      <Desk
        jobs={[pictures, count]}
        doing={pictures.status === "running" ? "Searching" : "Counting"}
        command={commandOf(solve.mode, question)}
        onStop={() => turnTo(lastFull.current)}
      />
      {count.reply && <Table {...count.reply} />}
      <Gallery
        answers={answers}
        first={BigInt(before + 1)}
        total={total}
        hasMore={seen > before + PAGE || pictures.answers.length === BATCH}
        onTurn={(first) => turnTo(Number(first - 1n) / PAGE + 1)}
      />
    </>
  );
}

interface SummaryProps {
  /** The count, and the search for the pictures. */
  search?: PackReply;
  found?: PackReply;
  seen: number;
  isFixed: boolean;
}

function Summary({ search, found, seen, isFixed }: SummaryProps): JSX.Element | null {
  const { distinct = null, fixed = null, reason = null } = search ?? {};
  const { covered, bound, proved } = found ?? search ?? {};
  let [headline, detail] = [`At least ${counted(seen, "way")}`, "The search is not complete."];
  if (reason !== null) {
    [headline, detail] = ["No answer", sentence(reason)];
  } else if (distinct !== null && fixed !== null) {
    headline = counted(isFixed ? fixed : distinct, "way");
    detail = `${convention(isFixed, distinct, fixed)} A complete search finds no others.`;
  } else if (seen === 0) {
    return null;
  }
  if (covered) {
    headline += ` to cover ${counted(covered, "cell")}`;
    detail = `No packing covers more${proved ? "" : ` than ${String(bound)}`}. ${detail}`;
  }
  return (
    <>
      <Headline text={headline} />
      <p class="help">{detail}</p>
    </>
  );
}

function Table({ classes = [], hardest = [], easiest = [] }: PackReply): JSX.Element | null {
  if (classes.length === 0) return null;
  const ways = new Map(classes.map((row) => [row.class, row.count]));
  const extreme = (names: string[]): string =>
    `${names.slice(0, 6).join(" and ")}, with ${counted(ways.get(names[0] ?? "") ?? 0, "way")}`;
  return (
    <details>
      <summary>
        The ways for each choice.
        {hardest.length > 0 && ` Hardest: ${extreme(hardest)}. Easiest: ${extreme(easiest)}.`}
      </summary>
      <ul class="table">
        {[...ways].map(([empty, count]) => (
          <li>
            {empty}: <strong>{count}</strong>
          </li>
        ))}
      </ul>
    </details>
  );
}
