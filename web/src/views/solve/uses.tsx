// What else can be done with a board. A link is offered only if it keeps every rule.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { get } from "../../library/library.js";
import { askedOf, hasFurtherRules, portable } from "../../model/rules.js";
import { opened } from "../../model/shelf.js";
import { type Solving, freshSeed } from "../../model/state.js";
import { state } from "../../model/store.js";
import { Link } from "../../widgets/link.js";

const ADJUSTED = 4;

/** `ways` counts the distinct answers, once that is known. */
export function Uses({ solve, ways }: { solve: Solving; ways: bigint | null }): JSX.Element | null {
  const { play, print } = state.value;
  const seed = useMemo(freshSeed, [solve]);
  const design = { ...portable(solve), seed };
  const fixed = solve.rules.convention === "fixed";
  const isUsual = !hasFurtherRules(design.source);
  if (ways === 0n) {
    const adjusted = { ...design, adjust: ADJUSTED };
    return isUsual ? (
      <Link to={{ view: "play", play: { game: play.game, design: adjusted } }}>
        Make a puzzle of it, by changing up to {ADJUSTED} cells
      </Link>
    ) : null;
  }
  return (
    <p class="links">
      {isUsual && (
        <>
          <Link to={{ view: "play", play: opened({ split: askedOf(design) }) }}>
            Play this board
          </Link>
          <Link to={{ view: "play", play: { game: play.game, design } }}>
            Design a puzzle on it
          </Link>
        </>
      )}
      {ways !== null && ways <= get("catalogue", null).lesson_ways && (
        <Link to={{ view: "print", print: { ...print, sheet: "lesson", design, fixed } }}>
          Print a class sheet
        </Link>
      )}
    </p>
  );
}
