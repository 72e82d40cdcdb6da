// The board of the Solve view, drawn square by square.

import { byId } from "../dom.js";
import type { Grid, Point } from "../protocol.js";
import { BoardWidget, type Look, wallsBetween } from "../widgets/board.js";
import { Tools } from "../widgets/tools.js";

/** Smaller squares could not be hit. */
const MAX_SIDE = 40;
const MAX_MARK_TOOLS = 4;
/** Has every letter read as a mark, whatever it might be taken for. */
const LITERAL = "// boardcut: board";

export class Editor {
  readonly #root = byId("editor", HTMLElement);
  readonly #rows = byId("rows", HTMLInputElement);
  readonly #columns = byId("columns", HTMLInputElement);
  readonly #tools = new Tools(byId("editor-tools", HTMLElement));
  readonly #board: BoardWidget;
  #grid: Grid = [];
  /** What the present stroke leaves on each square. */
  #ink: string | null = "";

  /** `onChange` gets the board as text, in which a dot is no cell. */
  constructor(private readonly onChange: (text: string) => void) {
    this.#board = new BoardWidget(byId("editor-board", HTMLElement), {
      touch: (square, isFirst) => {
        if (isFirst) this.#ink = this.#inkFor(this.#at(square));
        this.#put(square, this.#ink);
      },
      lift: () => this.#publish(),
      key: (key, square) => {
        const isMark = /^[\p{L}1-9]$/u.test(key);
        if (!isMark && key !== "Delete" && key !== "Backspace") return false;
        this.#put(square, isMark ? key : this.#at(square) ? "" : null);
        this.#publish();
        return true;
      },
    });
    this.#rows.onchange = this.#columns.onchange = () => this.#resize();
  }

  /** With `null`, or a board too large to draw on, the editor is hidden. */
  load(grid: Grid | null): void {
    this.#grid = grid ?? [];
    this.#root.hidden = !grid || Math.max(grid.length, this.#width) > MAX_SIDE;
    if (!this.#root.hidden) this.#draw();
  }

  get #width(): number {
    return this.#grid[0]?.length ?? 0;
  }

  get #isPlain(): boolean {
    return this.#grid.flat().every((square) => square === "");
  }

  #at([r, c]: Point): string | null {
    return this.#grid[r]?.[c] ?? null;
  }

  /** A stroke that begins on what its tool makes takes that away instead. */
  #inkFor(first: string | null): string | null {
    const mark = this.#tools.value;
    if (mark === "") return first === null ? "" : null;
    return first === mark ? "" : mark;
  }

  #put([r, c]: Point, ink: string | null): void {
    this.#grid[r]?.splice(c, 1, ink);
    this.#draw();
  }

  #resize(): void {
    if (!this.#rows.reportValidity() || !this.#columns.reportValidity()) return;
    const [old, added] = [this.#grid, this.#isPlain ? "" : null];
    this.#grid = Array.from({ length: this.#rows.valueAsNumber }, (_, r) =>
      Array.from({ length: this.#columns.valueAsNumber }, (_, c) => old[r]?.[c] ?? added),
    );
    this.#draw();
    this.#publish();
  }

  #publish(): void {
    const words = this.#grid.map((row) =>
      row.map((square) => (square === null ? "." : square || "#")),
    );
    const gap = words.flat().some((word) => word.length > 1) ? " " : "";
    const size = `${this.#grid.length}x${this.#width}`;
    // One column of words has nothing else to show that they are words.
    const rows = words.map((row) => row.join(gap) + (gap && row.length === 1 ? " ." : ""));
    const lines = this.#grid.flat().some(Boolean) ? [LITERAL, ...rows] : rows;
    this.onChange(this.#isPlain ? size : lines.join("\n"));
  }

  #draw(): void {
    const [rows, columns] = [this.#grid.length, this.#width];
    [this.#rows.valueAsNumber, this.#columns.valueAsNumber] = [rows, columns];
    const used = new Set(this.#grid.flat().filter((label): label is string => Boolean(label)));
    const marks = [...new Set([...used, "P", "Q", "R"])].slice(0, MAX_MARK_TOOLS).sort();
    this.#tools.offer([
      { value: "", text: "Squares" },
      ...marks.map((mark) => ({ value: mark, text: mark })),
    ]);
    const look = (square: Point): Look => {
      const label = this.#at(square);
      const description = label === null ? "no cell" : label ? `mark ${label}` : "cell";
      return {
        classes: [label === null ? "vacant" : "cell"],
        mark: label ?? "",
        note: "",
        description,
      };
    };
    this.#board.draw(rows, columns, look, {
      wall: wallsBetween(rows, columns, (square) => this.#at(square) !== null),
    });
  }
}
