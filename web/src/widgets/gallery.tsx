// A page of answers, under the buttons that turn it.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import type { Answer } from "../library/protocol.js";
import { grouped } from "../words.js";
import { Button } from "./controls.js";
import { Answers, type AnswersProps } from "./pictures.js";
import { reveal } from "./reveal.js";

export const PAGE = 12;
const STEP = BigInt(PAGE);

/** The index that starts the last page. */
export function lastPage(total: bigint): bigint {
  return total > 0n ? ((total - 1n) / STEP) * STEP + 1n : 1n;
}

interface Props {
  answers: Answer[];
  /** The index of the first of them, from 1. */
  first: bigint;
  total: bigint | null;
  /** Whether there are more, while their total is not known. */
  hasMore?: boolean;
  kind?: AnswersProps["kind"];
  onTurn: (first: bigint) => void;
}

export function Gallery({ answers, first, total, hasMore, kind, onTurn }: Props): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const hasNext = total === null ? Boolean(hasMore) : first + STEP <= total;
  const last = total !== null && !hasNext ? total : first + STEP - 1n;
  const end =
    total === null && !hasNext && answers.length > 0 ? first + BigInt(answers.length - 1) : last;
  const range =
    String(end) === String(first) ? grouped(first) : `${grouped(first)} to ${grouped(end)}`;
  const turn = (text: string, to: bigint, isOff: boolean): JSX.Element => (
    <Button
      isOff={isOff}
      onClick={() => {
        onTurn(to);
        reveal(root.current);
      }}
    >
      {text}
    </Button>
  );
  const hasPages = first > 1n || hasNext;
  return (
    <div ref={root} class={`stack ${hasPages ? "paged" : ""}`}>
      {hasPages && (
        <nav class="pager" aria-label="Pages of answers">
          {turn("First", 1n, first === 1n)}
          {turn("Previous", first > STEP ? first - STEP : 1n, first === 1n)}
          <span role="status">{total === null ? range : `${range} of ${grouped(total)}`}</span>
          {turn("Next", first + STEP, !hasNext)}
          {turn("Last", lastPage(total ?? 0n), !hasNext || total === null)}
        </nav>
      )}
      <Answers answers={answers} kind={kind} />
    </div>
  );
}
