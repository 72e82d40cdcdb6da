// The messages between the page and the library. Their types are generated from the Rust ones.

import type * as Rust from "../wasm/messages.js";

export type * from "../wasm/messages.js";

export type Grid = Rust.Frame["grid"];
export type Family = Rust.CountRequest["family"];

export type Outcome<Reply> =
  { reply: Reply; error?: undefined } | (Rust.Failure & { reply?: undefined });

/** A picture to read. Its bytes go to a worker as they are, since JSON would be far slower. */
export interface Pixels {
  request: Rust.Looking;
  bytes: Uint8ClampedArray;
}

/** WebAssembly traps without a reason, and most often for want of memory or stack. */
export const TRAP: Rust.Failure = {
  error: "the solver broke off, probably for want of memory",
  tooLarge: true,
};
