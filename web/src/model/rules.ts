// The requests that the state makes. A rule that the user has left alone is null in them, so that
// the header of the text decides, as it does for the command.

import { ask } from "../library/library.js";
import type * as Rust from "../library/protocol.js";
import { type Cutting, type Design, type Rules, type Solving, sourceOf, typed } from "./state.js";
import { targetOf } from "./target.js";

/** Only a rearrangement has a target. */
export type Question = Rust.Asked<Rules> & { target?: string };

const USUAL_SETS: Partial<Record<Rust.Grid, string[]>> = {
  square: ["pentominoes"],
  triangle: ["hexiamonds"],
  hexagon: ["tetrahexes"],
};

export function purposeOf({ mode, rules: { piece_set, sums } }: Solving): Rust.Purpose {
  const purposes = {
    split: { split: { sums } },
    pack: { pack: { piece_set } },
    rearrange: { rearrange: {} },
  };
  return purposes[mode];
}

export function readingOf(solve: Solving): Rust.Outcome<Rust.Reading> {
  return ask("read", [sourceOf(solve), purposeOf(solve)]);
}

/** The rules in force: those that are given, and otherwise those that a header states. */
export function over<Given extends Rules>(stated: Rules | null | undefined, given: Given): Given {
  const chosen = Object.entries(given).filter(([, value]) => (value ?? null) !== null);
  return { ...given, ...stated, ...Object.fromEntries(chosen) };
}

/** Of a packing puzzle it takes the board alone. `usual` is the pieces, if nothing else says. */
export function cutting(source: Rust.Source, rules: Rules, usual = 4): Cutting {
  const { bare, split } = ask("read", [source, { split: { sums: rules.sums } }]).reply ?? {};
  return {
    source: bare ? typed(bare) : source,
    pieces: rules.pieces ?? (split?.pieces ? null : usual),
    turning: rules.turning ?? null,
  };
}

/** The same, with the rules of its header written out. */
export function inForce({ source, pieces, turning }: Cutting): Cutting {
  const stated = ask("read", [source, null]).reply?.split;
  return {
    source,
    pieces: pieces ?? stated?.pieces ?? null,
    turning: turning ?? stated?.turning ?? null,
  };
}

/** Whether a text has rules that only a split and a class sheet can follow. */
export function hasFurtherRules(source: Rust.Source): boolean {
  const { split, board } = ask("read", [source, null]).reply ?? {};
  return Boolean(split?.any_shape ?? split?.sums ?? board?.cuts.length);
}

/** A split, for the other views. They have no ticks for its further rules, so a header holds those. */
export function portable(solve: Solving): Cutting {
  const [usual, reading] = [cutting(sourceOf(solve), solve.rules), readingOf(solve).reply];
  const { any_shape, sums } = over(reading?.split, solve.rules);
  const isAsStated = !any_shape === !reading?.split?.any_shape && !sums === !reading?.split?.sums;
  if (!reading || isAsStated) return usual;
  const { pieces, turning } = inForce(usual);
  const text = ask("puzzle", [reading.board, { any_shape, sums }]).reply ?? "";
  return { source: typed(text), pieces, turning };
}

export function questionOf(solve: Solving): Question {
  const { rules } = solve;
  const [{ convention, turning }, reading] = [rules, readingOf(solve).reply];
  if (solve.mode === "split") {
    const { source, ...request } = cutting(sourceOf(solve), rules);
    const { any_shape, sums, by_shape } = rules;
    return { source, request: { ...request, any_shape, sums, by_shape, convention } };
  }
  if (solve.mode === "rearrange") {
    const source = reading?.bare ? typed(reading.bare) : sourceOf(solve);
    const request = { pieces: rules.pieces, congruent: rules.congruent, turning, convention };
    return { source, target: targetOf(source, solve.target), request };
  }
  const hasPieces = Boolean(reading?.given.length) || Boolean(reading?.pack?.piece_set);
  const usual = hasPieces ? null : USUAL_SETS[reading?.board.grid ?? "square"];
  const { allow_empty, most, leave, by_empty } = rules;
  const piece_set = rules.piece_set ?? usual;
  return {
    source: sourceOf(solve),
    request: { piece_set, allow_empty, most, leave, by_empty, turning, convention },
  };
}

export function askedOf({ source, pieces, turning }: Cutting): Rust.Asked<Rust.ReviewRequest> {
  return { source, request: { pieces, turning } };
}

export function cuttingOf({ source, request }: Rust.Asked<Rust.ReviewRequest>): Cutting {
  return { source, pieces: request.pieces ?? null, turning: request.turning ?? null };
}

/** A new outline takes only its grid and its rules from the board. */
export function commissionOf(design: Design): Rust.Commission {
  const { source, ...request } = design.cells ? { ...design, ...inForce(design) } : design;
  if (!design.cells) return { source, request };
  const grid = ask("read", [source, null]).reply?.board.grid;
  return { source: null, request: { ...request, grid } };
}
