// The library on the page's own thread, for calls that take no search.

import start, { run } from "../wasm/boardcut.js";
import { type Calls, type Outcome, TRAP } from "./protocol.js";

/** Enough for all that one screen asks, so that drawing it again costs nothing. */
const REMEMBERED = 32;

const outcomes = new Map<string, unknown>();

/** Compiled once, for the workers too. */
export let compiled: WebAssembly.Module;

export async function load(): Promise<void> {
  const { body } = await fetch(`data:application/gzip;base64,${WASM}`);
  const bytes = new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  compiled = await WebAssembly.compile(await bytes);
  await start({ module_or_path: compiled });
}

function attempt(request: string): unknown {
  try {
    return JSON.parse(run(request));
  } catch {
    return TRAP;
  }
}

export function ask<Name extends keyof Calls>(
  name: Name,
  request: Calls[Name][0],
): Outcome<Calls[Name][1]> {
  const key = JSON.stringify([name, request]);
  const outcome: unknown = outcomes.get(key) ?? attempt(key);
  remember(outcomes, key, outcome);
  return outcome as Outcome<Calls[Name][1]>;
}

/** For a call that cannot fail. */
export function get<Name extends "catalogue" | "frame">(
  name: Name,
  request: Calls[Name][0],
): Calls[Name][1] {
  const outcome = ask(name, request);
  if (outcome.error !== undefined) throw new Error(outcome.error);
  return outcome.reply;
}

/** Keeps the values that were last used. */
export function remember<Value>(memory: Map<string, Value>, key: string, value: Value): void {
  memory.delete(key);
  memory.set(key, value);
  for (const old of [...memory.keys()].slice(0, -REMEMBERED)) memory.delete(old);
}
