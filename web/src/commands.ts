// The command lines that do the page's jobs.

import type { Boards, Commission, Question, Source } from "./protocol.js";

function quote(word: string): string {
  return /^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function flags(all: Record<string, string | number | boolean | null>): string {
  const words = Object.entries(all).map(([name, value]) => {
    if (value === null || value === false) return "";
    return value === true ? ` --${name}` : ` --${name} ${quote(String(value))}`;
  });
  return words.join("");
}

function onBoard(command: string, { text, blank }: Source, rest: string): string {
  if (/^\d+x\d+$/i.test(text.trim())) return `boardcut ${command} ${text.trim()}${rest}`;
  return `printf '%s\\n' ${quote(text.trimEnd())} |\n  boardcut ${command} -${flags({ blank })}${rest}`;
}

export function searchCommand({ source, task, flip, fixed }: Question): string {
  const own =
    task.kind === "split"
      ? flags({ pieces: task.pieces })
      : flags({ "piece-set": task.set, "allow-empty": task.empty });
  return onBoard(task.kind, source, own + flags({ "no-flip": !flip, fixed }));
}

export function designCommand({ source, pieces, marks, seed }: Commission): string {
  return onBoard("design", source, flags({ pieces, marks, seed }));
}

export function countCommand({ family, size, fixed }: Boards): string {
  return `boardcut count ${family} ${quote(size)}${flags({ fixed })}`;
}

export function listCommand(
  boards: Boards,
  index: string,
  seed: number | null,
  take: number,
): string {
  const { family, size, fixed } = boards;
  const which = seed === null ? flags({ index }) : flags({ sample: take, seed });
  return `boardcut list ${family} ${quote(size)}${flags({ fixed })}${which}`;
}
