// What a search came to, in words.

import type { JSX } from "preact";

import type { PackReply, RearrangeReply, SplitReply } from "../../library/protocol.js";
import { Headline } from "../../widgets/headline.js";
import { convention, counted, sentence } from "../../words.js";

/** The reply to any of the searches. */
export type Searched = Omit<PackReply, "classes"> &
  Pick<SplitReply, "classes" | "pieces"> &
  Pick<RearrangeReply, "largest_piece">;

interface Props {
  /** The count, and the search for the pictures. */
  search?: Searched;
  found?: Searched;
  seen: number;
  isFixed: boolean;
  /** How many shapes the pieces have, if that was asked. */
  shapes?: number;
  /** Whether it follows another headline. */
  isAside: boolean;
}

export function Summary(props: Props): JSX.Element | null {
  const { search, found, seen, isFixed, shapes, isAside } = props;
  const { distinct = null, fixed = null, reason = null, largest_piece } = search ?? {};
  const { covered, bound, proved } = found ?? search ?? {};
  let [headline, detail] = [`At least ${counted(seen, "way")}`, "The search is not complete."];
  if (reason !== null) {
    [headline, detail] = ["No answer", sentence(reason)];
  } else if (distinct !== null && fixed !== null) {
    headline = counted(isFixed ? fixed : distinct, "way");
    detail = `${convention(isFixed, distinct, fixed)} A complete search finds no others.`;
  } else if (search) {
    detail = "The page stops this search after 20 seconds. The command line has no such limit.";
  } else if (seen === 0) {
    return null;
  }
  if (covered) {
    headline += ` to cover ${counted(covered, "cell")}`;
    detail = `No packing covers more${proved ? "" : ` than ${String(bound)}`}. ${detail}`;
  }
  if (shapes) headline += `, with ${counted(shapes, "shape")} of piece`;
  if (largest_piece && search?.pieces !== 1) {
    detail += ` The most that can be kept in one piece is ${counted(largest_piece, "cell")}.`;
  }
  return (
    <>
      {isAside ? <h3 class="aside">{headline}</h3> : <Headline text={headline} />}
      <p class="help">{detail}</p>
    </>
  );
}
