// The messages between the page and its workers. `binding/src` has the other half of each.

/** A row and a column, from 0. */
export type Point = readonly [number, number];
/** One side of a square, as its two corners. */
export type Wall = readonly [Point, Point];
/** Each square is `null`, an empty string for a cell, or its label. */
export type Grid = (string | null)[][];

export interface Source {
  text: string;
  blank: "hole" | "cell" | null;
  packing: boolean;
}

export type Task =
  { kind: "split"; pieces: number } | { kind: "pack"; set: string | null; empty: boolean };

export interface Search {
  source: Source;
  task: Task;
  flip: boolean;
  fixed: boolean;
}

export interface Boards {
  family: "halves" | "quarters" | "pinwheels";
  size: string;
  fixed: boolean;
}

export interface Commission {
  source: Source;
  pieces: number;
  marks: string | null;
  seed: number;
}

export type Game =
  | { kind: "dudeney"; number: number }
  | { kind: "split"; source: Source; pieces: number; flip: boolean };

export interface Answer {
  svg: string;
  index: string | null;
}

export interface Outcome {
  distinct: string | null;
  fixed: string | null;
  reason: string | null;
}

export interface Hint {
  cells: Point[];
  walls: Wall[];
}

export interface Posed {
  title: string | null;
  statement: string | null;
  grid: Grid;
  /** A picture of the pieces to fit, if they are given. */
  given: string | null;
  pieces: number;
  onlyAnswer: boolean;
  hints: { cut: Hint[]; piece: Hint[] };
}

export interface Catalogue {
  sets: string[];
  puzzles: { number: number; title: string }[];
}

/** For each job, its request and its reply. */
export interface Jobs {
  catalogue: [object, Catalogue];
  read: [Source, { grid: Grid; notes: string[]; pieces: string | null }];
  solve: [Search & { skip: number; take: number; count: boolean }, Outcome];
  count: [Boards, { count: string; distinct: string; fixed: string }];
  browse: [{ boards: Boards; index: string; seed: number | null; take: number }, object];
  design: [Commission, { board: string }];
  pose: [Game, Posed];
  judge: [
    { game: Game; drawing: string },
    { faults: { message: string; cell: Point }[]; pieces: number },
  ];
}

export type Report = { progress: number } | { answer: Answer };
export type Message = Report | { reply: unknown } | { error: string; tooLarge: boolean };
