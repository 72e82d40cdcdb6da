// Runs one job of the page's WebAssembly for each [name, request] in the JSON on standard input.
// It prints each outcome, with the command that the page would show. tests/front_ends reads them.

import { readFileSync } from "node:fs";

import { commandOf } from "../src/library/commands.js";
import type { Jobs, News } from "../src/library/protocol.js";
import { initSync, run } from "../src/wasm/boardcut.js";

const news: News[] = [];
Object.assign(globalThis, { postMessage: (text: string) => news.push(JSON.parse(text) as News) });
initSync({ module: readFileSync(new URL("../src/wasm/boardcut_bg.wasm", import.meta.url)) });

const jobs = JSON.parse(readFileSync(0, "utf8")) as [keyof Jobs, Jobs[keyof Jobs][0]][];
const outcomes = jobs.map(([name, request]) => ({
  ...(JSON.parse(run(JSON.stringify([name, request]))) as object),
  news: news.splice(0),
  command: commandOf(name, request),
}));
console.log(JSON.stringify(outcomes));
