// A board to draw on, with mouse, touch or keyboard. Its owner says what a stroke does.

import { make } from "../dom.js";
import type { Point, Wall } from "../protocol.js";

const SVG = "http://www.w3.org/2000/svg";
const ARROWS: Partial<Record<string, Point>> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface Look {
  classes: string[];
  /** In a disc, and small in the corner. */
  mark: string;
  note: string;
  description: string;
}

export interface Pen {
  /** `isFirst` for the square where the stroke begins. */
  touch(square: Point, isFirst: boolean): void;
  lift(): void;
  /** Returns whether the key meant something. */
  key(key: string, square: Point): boolean;
}

export class BoardWidget {
  readonly #walls = document.createElementNS(SVG, "svg");
  #squares: HTMLElement[][] = [];
  #focus: Point = [0, 0];
  /** Where the stroke is, if there is one. */
  #last: Point | null = null;

  constructor(
    private readonly root: HTMLElement,
    private readonly pen: Pen,
  ) {
    this.#walls.ariaHidden = "true";
    root.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      root.setPointerCapture(event.pointerId);
      this.#last = this.#squareAt(event);
      this.#moveFocus(this.#last);
      pen.touch(this.#last, true);
    };
    root.onpointermove = (event) => {
      if (event.isPrimary) this.#drag(this.#squareAt(event));
    };
    root.onpointerup = root.onpointercancel = () => {
      if (this.#last) pen.lift();
      this.#last = null;
    };
    root.onkeydown = (event) => {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (!isShortcut && this.#press(event)) event.preventDefault();
    };
  }

  /** `walls` are by the class that styles them. */
  draw(
    rows: number,
    columns: number,
    look: (square: Point) => Look,
    walls: Record<string, Wall[]>,
  ): void {
    if (rows !== this.#squares.length || columns !== this.#columns) this.#build(rows, columns);
    this.#squares.forEach((row, r) =>
      row.forEach((square, c) => {
        const { classes, mark, note, description } = look([r, c]);
        square.className = classes.join(" ");
        square.ariaLabel = `Row ${r + 1}, column ${c + 1}: ${description}`;
        // Styles draw these, since a touch is lost if the element under the finger is replaced.
        Object.assign(square.dataset, { mark, note });
      }),
    );
    const paths = Object.entries(walls).map(([name, walls]) => {
      const path = document.createElementNS(SVG, "path");
      path.setAttribute("class", name);
      path.setAttribute("d", walls.map(([[r, c], [s, d]]) => `M${c} ${r}L${d} ${s}`).join(""));
      return path;
    });
    this.#walls.replaceChildren(...paths);
  }

  get #columns(): number {
    return this.#squares[0]?.length ?? 0;
  }

  #build(rows: number, columns: number): void {
    const square = (r: number, c: number): HTMLElement =>
      make("div", { role: "gridcell", tabIndex: r + c === 0 ? 0 : -1 });
    this.#squares = Array.from({ length: rows }, (_, r) =>
      Array.from({ length: columns }, (_, c) => square(r, c)),
    );
    this.#focus = [0, 0];
    this.#walls.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.root.style.setProperty("--rows", String(rows));
    this.root.style.setProperty("--columns", String(columns));
    this.root.replaceChildren(
      ...this.#squares.map((row) => make("div", { role: "row" }, ...row)),
      this.#walls,
    );
  }

  #within(r: number, c: number): Point {
    const clamp = (place: number, length: number): number =>
      Math.max(0, Math.min(length - 1, Math.floor(place)));
    return [clamp(r, this.#squares.length), clamp(c, this.#columns)];
  }

  #squareAt({ clientX, clientY }: PointerEvent): Point {
    const { top, left, height, width } = this.root.getBoundingClientRect();
    return this.#within(
      ((clientY - top) / height) * this.#squares.length,
      ((clientX - left) / width) * this.#columns,
    );
  }

  /** A quick stroke skips squares, so this walks to its end one step at a time. */
  #drag([row, column]: Point): void {
    while (this.#last && (this.#last[0] !== row || this.#last[1] !== column)) {
      const [r, c] = this.#last;
      const isDown = Math.abs(row - r) > Math.abs(column - c);
      this.#last = isDown ? [r + Math.sign(row - r), c] : [r, c + Math.sign(column - c)];
      this.#moveFocus(this.#last);
      this.pen.touch(this.#last, false);
    }
  }

  #press({ key, shiftKey }: KeyboardEvent): boolean {
    const arrow = ARROWS[key];
    if (arrow) {
      this.#moveFocus(this.#within(this.#focus[0] + arrow[0], this.#focus[1] + arrow[1]));
      if (!shiftKey) return true;
    }
    if (!arrow && key !== " " && key !== "Enter") return this.pen.key(key, this.#focus);
    this.pen.touch(this.#focus, !arrow);
    this.pen.lift();
    return true;
  }

  #moveFocus(to: Point): void {
    const [old, square] = [this.#focus, to].map(([r, c]) => this.#squares[r]?.[c]);
    if (!old || !square) return;
    [old.tabIndex, square.tabIndex, this.#focus] = [-1, 0, to];
    square.focus({ preventScroll: true });
  }
}

/** The walls between squares whose keys differ, where `key` is `null` for no cell. */
export function wallsBetween(
  rows: number,
  columns: number,
  key: (square: Point) => unknown,
): Wall[] {
  const walls: Wall[] = [];
  for (let r = 0; r <= rows; r++) {
    for (let c = 0; c <= columns; c++) {
      const corner: Point = [r, c];
      if (key(corner) !== key([r - 1, c])) walls.push([corner, [r, c + 1]]);
      if (key(corner) !== key([r, c - 1])) walls.push([corner, [r + 1, c]]);
    }
  }
  return walls;
}
