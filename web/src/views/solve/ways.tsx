// The answers to one question, fetched a few pages at a time while they are counted.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { commandOf } from "../../library/commands.js";
import { useJob } from "../../library/jobs.js";
import type { Answer } from "../../library/protocol.js";
import type { Question } from "../../model/rules.js";
import { MAX_PAGE, type Solving } from "../../model/state.js";
import { move } from "../../model/store.js";
import { Desk } from "../../widgets/desk.js";
import { Gallery, PAGE, lastPage } from "../../widgets/gallery.js";
import { counted } from "../../words.js";
import { type Searched, Summary } from "./summary.js";
import { Uses } from "./uses.js";

const BATCH = 10 * PAGE;

export interface Props {
  solve: Solving;
  question: Question;
  notes: string[];
  /** It stands in place of the statement. */
  lead?: JSX.Element;
  /** Answers to show until the search has its own. */
  known?: Answer[];
}

export function Ways({ solve, question, notes, lead, known = [] }: Props): JSX.Element {
  const { request } = question;
  const isFixed = request.convention === "fixed";
  const count = useJob(solve.mode, { ...question, request: { ...request, count: true } });
  const search: Searched | undefined = count.reply;
  // A table by shape has a picture for each shape, in place of one for each way.
  const shapes = request.by_shape ? search?.classes?.length : undefined;
  const number = shapes ?? search?.[isFixed ? "fixed" : "distinct"] ?? null;
  const total = number === null ? null : BigInt(number);

  const wanted = (solve.page - 1) * PAGE;
  const before = total !== null && wanted >= total ? Number(lastPage(total)) - 1 : wanted;
  const skip = before - (before % BATCH);
  const listed = { ...request, by_empty: undefined, limit: skip + BATCH };
  const pictures = useJob(solve.mode, { ...question, request: listed, skip });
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
        {lead ?? (statement && <p class="question">{statement} In how many ways?</p>)}
        <Summary
          search={search}
          found={pictures.reply}
          seen={request.by_shape ? 0 : seen}
          isFixed={isFixed}
          shapes={shapes}
          isAside={Boolean(lead)}
        />
        <p class="help">{[...count.notices, ...notes].join(" ")}</p>
      </div>
      {solve.mode === "split" && !count.failure && (
        <Uses solve={solve} ways={search?.distinct ? BigInt(search.distinct) : null} />
      )}
      <Desk
        jobs={[pictures, count]}
        doing={pictures.status === "running" ? "Searching" : "Counting"}
        command={commandOf(solve.mode, question)}
        onStop={() => turnTo(lastFull.current)}
      />
      {search && solve.mode === "pack" && <Table {...search} />}
      <Gallery
        answers={seen === 0 && before === 0 ? known : answers}
        kind={solve.mode === "rearrange" ? "pairs" : request.by_shape ? "shapes" : undefined}
        first={BigInt(before + 1)}
        total={total}
        hasMore={seen > before + PAGE || pictures.answers.length === BATCH}
        onTurn={(first) => turnTo(Number(first - 1n) / PAGE + 1)}
      />
    </>
  );
}

function Table({ classes, hardest = [], easiest = [] }: Searched): JSX.Element | null {
  if (!classes?.length) return null;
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
