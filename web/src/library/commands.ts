// The command lines that do the page's jobs.

import type { Boards, Browse, Commission, Print, Puzzle, Question, Source } from "./protocol.js";

function quote(word: string): string {
  return /^[\w.:,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function flags(all: Record<string, string | number | boolean | null>): string {
  const words = Object.entries(all).map(([name, value]) => {
    if (value === null || value === false) return "";
    return value === true ? ` --${name}` : ` --${name} ${quote(String(value))}`;
  });
  return words.join("");
}

function onBoard(command: string, { text, blank, grid }: Source, own: string): string {
  const rest = flags({ blank, grid }) + own;
  if (/^(\d+x\d+|[a-z]+:[\dx]+)$/i.test(text.trim())) {
    return `boardcut ${command} ${text.trim()}${rest}`;
  }
  return `printf '%s\\n' ${quote(text.trimEnd())} |\n  boardcut ${command} -${rest}`;
}

export function searchCommand({ source, task, flip, fixed }: Question): string {
  const rules = flags({ "no-flip": !flip, fixed });
  if ("split" in task) return onBoard("split", source, flags(task.split) + rules);
  const { set, empty, most, leave } = task.pack;
  const own = flags({ "piece-set": set, "allow-empty": empty, most, leave });
  return onBoard("pack", source, own + rules);
}

export function puzzleCommand(puzzle: Puzzle): string {
  if ("dudeney" in puzzle) return `boardcut dudeney ${puzzle.dudeney}`;
  const { source, pieces, flip } = puzzle.split;
  return searchCommand({ source, task: { split: { pieces } }, flip, fixed: false });
}

export function designCommand({ source, flip, ...rest }: Commission): string {
  const own = flags({ ...rest, "no-flip": !flip });
  return rest.cells
    ? `boardcut design${flags({ grid: source.grid })}${own}`
    : onBoard("design", source, own);
}

export function printCommand({ sheet, commission, puzzles, paper, title }: Print): string {
  const { source, pieces, flip } = commission;
  const [rules, pages] = [
    flags({ pieces, "no-flip": !flip }),
    flags({ paper, title: title || null }),
  ];
  return {
    lesson: `${onBoard("split", source, rules)} --worksheet --find-all${pages} -o sheet.pdf`,
    book: `${designCommand(commission)}${flags({ puzzles })} |\n  boardcut book -${pages} -o book.pdf`,
    own: `${onBoard("book", source, rules)} --allow-several${pages} -o book.pdf`,
  }[sheet];
}

export function countCommand({ family, size, fixed }: Boards): string {
  return `boardcut count ${family} ${quote(size)}${flags({ fixed })}`;
}

export function listCommand({ boards, index, seed, take }: Browse): string {
  const which = seed === null ? flags({ index }) : flags({ sample: take, seed });
  return `boardcut list ${boards.family} ${quote(boards.size)}${flags({ fixed: boards.fixed })}${which}`;
}
