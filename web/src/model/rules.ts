// The requests that the state makes. A rule that the user has left alone is null in them, so that
// the header of the text decides, as it does for the command.

import { ask } from "../library/library.js";
import type * as Rust from "../library/protocol.js";
import { type Cutting, type Design, type Rules, type Solving, sourceOf, typed } from "./state.js";

const USUAL_SETS: Partial<Record<Rust.Grid, string[]>> = {
  square: ["pentominoes"],
  triangle: ["hexiamonds"],
  hexagon: ["tetrahexes"],
};

export function readingOf(solve: Solving): Rust.Outcome<Rust.Reading> {
  const packing = solve.mode === "pack" ? { piece_set: solve.rules.piece_set } : null;
  return ask("read", [sourceOf(solve), packing]);
}

/** The rules in force: those that are given, and otherwise those that a header states. */
export function over<Given extends Rules>(stated: Rules | null | undefined, given: Given): Given {
  const chosen = Object.entries(given).filter(([, value]) => (value ?? null) !== null);
  return { ...given, ...stated, ...Object.fromEntries(chosen) };
}

/** Of a packing puzzle it takes the board alone. `usual` is the pieces, if nothing else says. */
export function cutting(source: Rust.Source, rules: Rules, usual = 4): Cutting {
  const { bare, split } = ask("read", [source, null]).reply ?? {};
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

export function questionOf(solve: Solving): Rust.Asked<Rules> {
  const { pieces, ...rules } = solve.rules;
  if (solve.mode === "split") {
    const { source, ...request } = cutting(sourceOf(solve), { ...rules, pieces });
    return { source, request: { ...request, convention: rules.convention } };
  }
  const reading = readingOf(solve).reply;
  const hasPieces = Boolean(reading?.given.length) || Boolean(reading?.pack?.piece_set);
  const usual = hasPieces ? null : USUAL_SETS[reading?.board.grid ?? "square"];
  return { source: sourceOf(solve), request: { ...rules, piece_set: rules.piece_set ?? usual } };
}

export function askedOf({ source, pieces, turning }: Cutting): Rust.Asked<Rust.ReviewRequest> {
  return { source, request: { pieces, turning } };
}

export function cuttingOf({ source, request }: Rust.Asked<Rust.ReviewRequest>): Cutting {
  return { source, pieces: null, turning: null, ...request };
}

/** A new outline takes only its grid and its rules from the board. */
export function commissionOf(design: Design): Rust.Commission {
  const { source, ...request } = design.cells ? { ...design, ...inForce(design) } : design;
  if (!design.cells) return { source, request };
  const grid = ask("read", [source, null]).reply?.board.grid;
  return { source: null, request: { ...request, grid } };
}
