// The messages between the page and its workers. Their types are generated from the Rust ones.

import type * as Rust from "./wasm/messages.js";

export type * from "./wasm/messages.js";

/** A row and a column, from 0. */
export type Point = readonly [number, number];
/** One side of a square, as its two corners. */
export type Wall = readonly [Point, Point];
export type Grid = Rust.Diagram["grid"];
/** What to solve, whichever of its answers are shown. */
export type Question = Omit<Rust.Solve, "skip" | "take" | "count">;

/** For each job, its request and its reply. */
export interface Jobs {
  catalogue: [object, Rust.Catalogue];
  read: [Rust.Source, Rust.Diagram];
  solve: [Rust.Solve, Rust.Search];
  count: [Rust.Boards, Rust.CountedTerm];
  browse: [Rust.Browse, null];
  design: [Rust.Commission, Rust.Designed];
  pose: [Rust.Game, Rust.Posed];
  judge: [Rust.Judge, Rust.CheckedDrawing[]];
}

export type Message = Rust.Report | { reply: unknown } | { error: string; tooLarge: boolean };
