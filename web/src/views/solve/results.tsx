// The answers to one question, fetched a few pages at a time while they are counted.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { searchCommand } from "../../library/commands.js";
import { useJob } from "../../library/jobs.js";
import { ask } from "../../library/library.js";
import type { Failure, Question, Search, Solved } from "../../library/protocol.js";
import { MAX_PAGE, type Solving } from "../../model/state.js";
import { move } from "../../model/store.js";
import { Desk, Refusal } from "../../widgets/desk.js";
import { Gallery, PAGE, lastPage } from "../../widgets/gallery.js";
import { Headline } from "../../widgets/headline.js";
import { convention, counted, sentence } from "../../words.js";
import { Uses } from "./task.js";

const BATCH = 10 * PAGE;

interface Props {
  solve: Solving;
  question: Question;
}

export function Results({ failure, ...props }: Props & { failure?: Failure }): JSX.Element {
  const { solve, question } = props;
  const notes = solve.sketch ? [] : (ask("read", question.source).reply?.notes ?? []);
  return (
    <section id="result" class="stack" tabIndex={-1} aria-label="The result">
      {solve.board === "" && <p class="message">The board is empty. Draw on it, or paste one.</p>}
      {solve.board !== "" && failure && <Refusal {...failure} command={searchCommand(question)} />}
      {!failure && <Found key={JSON.stringify(question)} {...props} notes={notes} />}
    </section>
  );
}

function Found({ solve, question, notes }: Props & { notes: string[] }): JSX.Element {
  const want = solve.byEmpty && solve.mode === "pack" ? "table" : "count";
  const count = useJob("solve", { ...question, want });
  const search = count.reply?.search;
  const number = search?.[question.fixed ? "fixed" : "distinct"] ?? null;
  const total = number === null ? null : BigInt(number);

  const wanted = (solve.page - 1) * PAGE;
  const before = total !== null && wanted >= total ? Number(lastPage(total)) - 1 : wanted;
  const skip = before - (before % BATCH);
  const pictures = useJob("solve", { ...question, want: { pictures: { skip, take: BATCH } } });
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
        <Summary
          search={search}
          found={pictures.reply?.search}
          seen={seen}
          isFixed={question.fixed}
        />
        <p class="help">{[count.reply?.note, ...notes].join(" ")}</p>
      </div>
      {solve.mode === "split" && <Uses solve={solve} canSplit={total !== 0n} />}
      <Desk
        jobs={[pictures, count]}
        doing={pictures.status === "running" ? "Searching" : "Counting"}
        command={searchCommand(question)}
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
  search?: Search;
  found?: Search;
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

function Table({ table, search: { hardest = [], easiest = [] } }: Solved): JSX.Element | null {
  if (table.length === 0) return null;
  const ways = new Map(table);
  const extreme = (names: string[]): string =>
    `${names.slice(0, 6).join(" and ")}, with ${counted(ways.get(names[0] ?? "") ?? 0, "way")}`;
  return (
    <details>
      <summary>
        The ways for each choice.
        {hardest.length > 0 && ` Hardest: ${extreme(hardest)}. Easiest: ${extreme(easiest)}.`}
      </summary>
      <ul class="table">
        {table.map(([empty, count]) => (
          <li>
            {empty}: <strong>{count}</strong>
          </li>
        ))}
      </ul>
    </details>
  );
}
