// The messages between the page and the library. Their types are generated from the Rust ones.

import type * as Rust from "../wasm/messages.js";

export type * from "../wasm/messages.js";

export type Grid = Rust.Frame["grid"];
export type Family = Rust.Boards["family"];
/** What to solve, whichever of its answers are wanted. */
export type Question = Omit<Rust.Solve, "want">;

/** The request and the reply of each call that takes no search. */
export interface Calls {
  catalogue: [null, Rust.Catalogue];
  read: [Rust.Source, Rust.Reading];
  frame: [Rust.Frame, Rust.Layout];
  write: [Rust.Drawn, string];
  question: [Rust.Boards, string];
  table: [Rust.Puzzle, Rust.Table];
  judge: [Rust.Judge, Rust.Judgement];
  finds: [Rust.Hunt, Rust.Find[]];
}

/** The same for each job of a worker. */
export interface Jobs {
  solve: [Rust.Solve, Rust.Solved];
  count: [Rust.Boards, Rust.Counts];
  browse: [Rust.Browse, null];
  design: [Rust.Commission, Rust.Designed];
  goal: [Rust.Puzzle, Rust.Goal];
  hints: [Rust.Hunt, Rust.Giveaways];
  advice: [Rust.Position, Rust.Advice];
  print: [Rust.Print, Rust.Printed];
}

export type Outcome<Reply> =
  { reply: Reply; error?: undefined } | (Rust.Failure & { reply?: undefined });

/** WebAssembly traps without a reason, and most often for want of memory or stack. */
export const TRAP: Rust.Failure = {
  error: "the solver broke off, probably for want of memory",
  tooLarge: true,
};
