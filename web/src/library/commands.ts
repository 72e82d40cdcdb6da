// The command lines that do the page's jobs. A field of a request is the flag of the same name.

import type * as Rust from "./protocol.js";

type Value = string | number | boolean | string[];

/** The fields whose flags are spelt otherwise. */
const IRREGULAR: Partial<Record<string, (value: Value) => string>> = {
  turning: (value) => ` --${String(value)}`,
  convention: (value) =>
    value === "fixed" ? " --fixed" : flag("convention", value === "distinct" ? "geometric" : value),
  piece_set: (sets) => flag("piece_set", sets) || " --piece-set none",
  by_empty: (value) => (value ? " --by empty" : ""),
  by_shape: (value) => (value ? " --by shape" : ""),
};

function quote(word: string): string {
  return /^[\w.:,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function flag(field: string, value: Value): string {
  if (Array.isArray(value)) return value.map((each) => flag(field, each)).join("");
  const name = ` --${field.replaceAll("_", "-")}`;
  if (typeof value === "boolean") return value ? name : `${name}=no`;
  return `${name}${String(value).startsWith("-") ? "=" : " "}${quote(String(value))}`;
}

function flags(request: Partial<Record<string, Value | null>>): string {
  const words = Object.entries(request).map(([field, value = null]) =>
    value === null ? "" : (IRREGULAR[field]?.(value) ?? flag(field, value)),
  );
  return words.join("");
}

function isSize(text: string): boolean {
  return /^(\d+[x×]\d+|[a-z]+:[\dx×]+)$/i.test(text.trim());
}

function onBoard(
  command: string,
  { source, request }: Rust.Commission | Rust.Asked<object>,
  operand = "",
): string {
  const rest = flags({ ...source?.options, ...request });
  if (!source) return `boardcut ${command}${rest}`;
  if (isSize(source.text))
    return `boardcut ${command} ${quote(source.text.trim())}${operand}${rest}`;
  return piped(source.text, command) + operand + rest;
}

/** The board may take the standard input, so a picture of the target comes by another pipe. */
function rearrange({ target, ...asked }: Rust.Rearranging): string {
  const operand = isSize(target) ? quote(target.trim()) : `<(${printed(target)})`;
  return onBoard("rearrange", asked, ` ${operand}`);
}

function onFamily(command: string, board: string, rest: string): string {
  if (!board.includes("\n")) return `boardcut ${command} ${quote(board)}${rest}`;
  return `${piped(board, command)}${rest}`;
}

function printed(text: string): string {
  return `printf '%s\\n' ${quote(text.trimEnd())}`;
}

function piped(text: string, command: string): string {
  return `${printed(text)} |\n  boardcut ${command} -`;
}

function goal(puzzle: Rust.Puzzle): string {
  return "dudeney" in puzzle
    ? `boardcut dudeney ${puzzle.dudeney}`
    : onBoard("split", puzzle.split);
}

/** New puzzles, and the book that is set from them with these `options`. */
export function seriesCommand(
  commission: Rust.Commission,
  options: Partial<Rust.Press & Rust.BookRequest>,
): string {
  return `${onBoard("design", commission)} |\n  boardcut book -${flags(options)} -o book.pdf`;
}

export function mixtureCommand(options: Partial<Rust.Press & Rust.BookRequest>): string {
  return `boardcut book${flags(options)} -o book.pdf`;
}

const COMMANDS: { [Name in keyof Rust.Jobs]: (request: Rust.Jobs[Name][0]) => string } = {
  split: (asked) => onBoard("split", asked),
  pack: (asked) => onBoard("pack", asked),
  rearrange,
  design: (commission) => onBoard("design", commission),
  count: ({ family, sizes: [size = "", ...others], ...rest }) =>
    onFamily(`count ${family}`, size, others.map((it) => ` ${quote(it)}`).join("") + flags(rest)),
  list: ({ family, size, from, ...rest }) =>
    onFamily(`list ${family}`, size, flags({ ...rest, from: from === "1" ? null : from })),
  lesson: ([asked, press]) =>
    `${onBoard("split", asked)} --worksheet --find-all${flags(press)} -o sheet.pdf`,
  book: ([asked, press]) => `${onBoard("book", asked)}${flags(press)} -o book.pdf`,
  series: (commission) => seriesCommand(commission, {}),
  mixture: mixtureCommand,
  goal,
  hints: ([puzzle]) => goal(puzzle),
  advice: ([puzzle]) => goal(puzzle),
};

export function commandOf<Name extends keyof Rust.Jobs>(
  name: Name,
  request: Rust.Jobs[Name][0],
): string {
  return COMMANDS[name](request);
}
