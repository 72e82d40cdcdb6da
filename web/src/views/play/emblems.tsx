// Pictures for the marks of Dudeney's puzzles. They are drawn, since not every system has emoji.

import type { JSX } from "preact";

import type { Puzzle } from "../../library/protocol.js";

/** Each lies within 35 units of the origin. */
const EMBLEMS: Partial<Record<number, Partial<Record<string, () => JSX.Element>>>> = {
  289: {
    L: () => (
      <>
        <path
          fill="#a8551a"
          d="M0-35 9-27 21-28 23-17 33-11 28 0 33 11 23 17 21 28 9 27 0 35-9 27-21 28-23 17-33 11-28 0-33-11-23-17-21-28-9-27Z"
        />
        <path fill="#ffd98a" d="M-9-17A6 6 0 1 0-17-9C-22 28 22 28 17-9A6 6 0 1 0 9-17Z" />
        <path fill="#1a1a1a" d="M-4 3H4L0 7ZM-8-6h2v2h-2ZM6-6h2v2H6Z" />
        <path d="M-7 11Q-2 14 0 7Q2 14 7 11" />
      </>
    ),
    C: () => <path fill="#ffcf33" d="M-23 22-30-17-13-2 0-26 13-2 30-17 23 22ZM-24 13H24" />,
  },
  291: {
    G: () => <path fill="#8fdcf5" d="M-17-22H17L30-7 0 28-30-7ZM-30-7H30M0 28-11-7 0-22 11-7Z" />,
  },
};

export function emblemOf(puzzle: Puzzle, mark: string): JSX.Element | undefined {
  return "dudeney" in puzzle ? EMBLEMS[puzzle.dudeney]?.[mark]?.() : undefined;
}
