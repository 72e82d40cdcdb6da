// A puzzle in play: the board to colour, its hints, and the verdict.

import type { Address } from "../address.js";
import { byId, counted, make, sentence } from "../dom.js";
import { Engine } from "../engine.js";
import type { Game, Point, Posed } from "../protocol.js";
import { BoardWidget, type Look, wallsBetween } from "../widgets/board.js";
import { Tools } from "../widgets/tools.js";
import { Colouring, LETTERS } from "./colouring.js";

interface Position {
  address: Address;
  game: Game;
  posed: Posed;
  colouring: Colouring;
  /** How many hints of each kind are shown. */
  cuts: number;
  pieces: number;
}

export class Table {
  readonly #judge = new Engine();
  readonly #tools = new Tools(byId("palette", HTMLElement));
  readonly #verdict = byId("verdict", HTMLElement);
  readonly #board: BoardWidget;
  #position: Position | null = null;
  #faults: Point[] = [];

  constructor(private readonly report: (error: unknown) => void) {
    this.#board = new BoardWidget(byId("play-board", HTMLElement), {
      touch: (square) => this.#paint(square, this.#tools.value),
      lift: () => this.#save(),
      key: (key, square) => {
        const letter =
          key === "Delete" || key === "Backspace"
            ? "-"
            : (LETTERS[Number(key) - 1] ?? key.toUpperCase());
        if (letter !== "-" && !this.#tools.choose(letter)) return false;
        this.#paint(square, letter);
        this.#save();
        return true;
      },
    });
    const onClick = (id: string, action: (position: Position) => void): void => {
      byId(id, HTMLButtonElement).onclick = () => {
        if (this.#position) action(this.#position);
      };
    };
    onClick("check", (position) => void this.#check(position));
    onClick("hint-cut", ({ address, cuts }) =>
      address.with({ cuts: cuts + 1 }).go({ replace: true }),
    );
    onClick("hint-piece", ({ address, pieces }) =>
      address.with({ shown: pieces + 1 }).go({ replace: true }),
    );
    onClick("restart", ({ address }) =>
      address.with({ colours: null, cuts: null, shown: null }).go(),
    );
  }

  show(address: Address, game: Game, posed: Posed): void {
    const { grid, cutHints, pieceHints } = posed;
    const colours = LETTERS.slice(0, posed.pieces);
    const colouring = new Colouring(
      grid,
      address.text("colours"),
      colours,
      posed.pieces > colours.length,
    );
    const cuts = address.number("cuts", 0, cutHints.length) ?? 0;
    const pieces = address.number("shown", 0, pieceHints.length) ?? 0;
    this.leave();
    this.#position = { address, game, posed, colouring, cuts, pieces };

    const paints = colours
      .split("")
      .map((letter) => ({ value: letter, text: letter, className: `paint-${letter}` }));
    this.#tools.offer([...paints, { value: "-", text: "Rub out" }]);
    byId("hint-cut", HTMLButtonElement).disabled = cuts === cutHints.length;
    byId("hint-piece", HTMLButtonElement).disabled = pieces === pieceHints.length;
    byId("by-region", HTMLElement).hidden = !colouring.byRegion;
    byId("one-of-many", HTMLElement).hidden = posed.onlyAnswer || cuts + pieces === 0;
    this.#draw();
    if (colouring.bare.length === 0) void this.#check(this.#position);
  }

  leave(): void {
    this.#judge.stop();
    this.#verdict.replaceChildren();
    [this.#position, this.#faults, this.#verdict.className] = [null, [], ""];
  }

  #paint(square: Point, letter: string): void {
    this.#position?.colouring.put(square, letter);
    this.#draw();
  }

  #save(): void {
    this.#position?.address.with({ colours: this.#position.colouring.text }).go({ replace: true });
  }

  async #check({ game, posed, colouring }: Position): Promise<void> {
    const { bare } = colouring;
    if (bare.length > 0) {
      this.#announce("Not finished", [`Colour ${counted(bare.length, "more square")}.`], bare);
      return;
    }
    try {
      const drawing = colouring
        .names()
        .map((row) => row.join(" "))
        .join("\n");
      const drawings = await this.#judge.run("judge", { game, drawing });
      const [faults, pieces] = [drawings[0]?.faults ?? [], drawings[0]?.pieces ?? 0];
      const reasons = faults.slice(0, 4).map((fault) => sentence(fault.message));
      if (pieces !== posed.pieces) {
        reasons.unshift(
          `You have ${counted(pieces, "piece")}, and the answer has ${posed.pieces}.`,
        );
      }
      const cells = faults.slice(0, 4).map(({ row, column }): Point => [row - 1, column - 1]);
      this.#announce(reasons.length > 0 ? "Not yet" : "Solved!", reasons, cells);
    } catch (error) {
      this.report(error);
    }
  }

  #announce(heading: string, reasons: string[], faults: Point[]): void {
    this.#verdict.className = reasons.length > 0 ? "wrong" : "right";
    this.#verdict.replaceChildren(
      make("strong", {}, heading),
      ...reasons.map((text) => make("p", {}, text)),
    );
    this.#faults = faults;
    this.#draw();
  }

  #draw(): void {
    if (!this.#position) return;
    const { posed, colouring, cuts, pieces } = this.#position;
    const hints = [...posed.cutHints.slice(0, cuts), ...posed.pieceHints.slice(0, pieces)];
    const [names, faults] = [colouring.names(), new Set(this.#faults.map(String))];
    const hinted = new Set(hints.flatMap((hint) => hint.cells).map(String));
    const isChequered = posed.grid.flat().every((label) => label === "w" || label === "b");
    const look = ([r, c]: Point): Look => {
      const [label = null, letter] = [posed.grid[r]?.[c], colouring.at([r, c])];
      if (label === null) return { classes: ["hole"], mark: "", note: "", description: "no cell" };
      const note = letter === "-" ? "" : (names[r]?.[c] ?? "");
      const states = Object.entries({
        black: isChequered && label === "b",
        fault: faults.has(String([r, c])),
        hinted: hinted.has(String([r, c])),
      }).flatMap(([state, isOn]) => (isOn ? [state] : []));
      const mark = isChequered ? "" : label;
      const description = [note ? `piece ${note}` : "no colour", mark && `mark ${mark}`, ...states]
        .filter(Boolean)
        .join(", ");
      return { classes: ["cell", `paint-${letter ?? "-"}`, ...states], mark, note, description };
    };
    const [rows, columns] = [posed.grid.length, posed.grid[0]?.length ?? 0];
    this.#board.draw(rows, columns, look, {
      wall: wallsBetween(rows, columns, (square) => colouring.at(square)),
      hint: hints.flatMap((hint) => hint.walls),
    });
  }
}
