// A board to draw on: its cells, their marks or numbers, and the cuts that are given.

import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { at, cutsOf, drawn, frameOf, inked, scored } from "../../model/sketch.js";
import type { Sketch, Solving } from "../../model/state.js";
import { editSolve } from "../../model/store.js";
import { doubted } from "../../model/tracing.js";
import { Board, type Look } from "../../widgets/board.js";
import { FingerTick, Tools } from "../../widgets/controls.js";
import { COMPASS, path, sideToward } from "../../widgets/geometry.js";
import { Rings, Underlay } from "./picture/underlay.js";

const MARK_TOOLS = 3;
/** A picture may be misread in any of its marks, and a phone has no keys to place them. */
const PICTURE_MARK_TOOLS = 8;
const MOST_DIGITS = 6;
/** No label has a space, so no mark's tool is taken for these. */
const [CUT, NUMBER] = ["a cut", "a number"];

export function Outline({ sketch }: { sketch: Sketch }): JSX.Element {
  const { tiles, sides, rim } = frameOf(sketch);
  const isCell = (tile: number): boolean => at(sketch, tiles[tile]) !== null;
  const walls = sides.filter(({ tiles: [a, b] }) => isCell(a) !== isCell(b));
  return (
    <>
      <path class="wall" d={path([...walls, ...rim.filter(({ tiles }) => isCell(tiles[0]))])} />
      <path class="cut" d={path(cutsOf(sketch))} />
    </>
  );
}

export function describe(label: string | null): string {
  return label === null ? "no cell" : label ? `mark ${label}` : "cell";
}

function marksFor({ places, tracing }: Sketch): string[] {
  const used = Object.values(places).filter((label): label is string => Boolean(label));
  const read = tracing?.seen?.marks ?? [];
  const count = Math.min(Math.max(read.length + 1, MARK_TOOLS), PICTURE_MARK_TOOLS);
  return [...new Set([...read, ...used, "P", "Q", "R"])].slice(0, count).sort();
}

interface Props {
  solve: Solving;
  sketch: Sketch;
  /** Whether the labels are numbers to add. */
  hasSums: boolean;
  /** Shown just below the board. */
  children?: ComponentChildren;
}

export function Canvas({ solve, sketch, hasSums, children }: Props): JSX.Element {
  const [chosen, setTool] = useState("");
  const [number, setNumber] = useState("1");
  const [stroke, setStroke] = useState<number[]>([]);
  const [lastInk, setLastInk] = useState<string | null>("");
  /** The cell whose number is being typed, so that the next digit joins it. */
  const typing = useRef<number | null>(null);
  const layout = frameOf(sketch);
  const tools = [
    { value: "", text: "Cells" },
    // The other tasks refuse cuts, but one that is there must be easy to rub out.
    ...(solve.mode === "split" || sketch.cuts.length > 0 ? [{ value: CUT, text: "Cuts" }] : []),
    ...(hasSums
      ? [{ value: NUMBER, text: "Numbers" }]
      : marksFor(sketch).map((value) => ({ value, text: `Mark ${value}` }))),
  ];
  const tool = tools.some(({ value }) => value === chosen) ? chosen : "";

  /** A stroke that begins on what its tool makes takes that away instead. */
  function inkFor([start = 0]: number[]): string | null {
    const [first, ink] = [at(sketch, layout.tiles[start]), tool === NUMBER ? number : tool];
    if (tool === "") return first === null ? "" : null;
    return first === ink ? "" : ink;
  }
  function cutAlong(touched: number[]): Sketch {
    const sides = touched.flatMap((side) => layout.sides[side] ?? []);
    const isRubbing = cutsOf(sketch).some((cut) => String(cut.tiles) === String(sides[0]?.tiles));
    return scored(sketch, sides, !isRubbing);
  }
  function cut(touched: number[]): void {
    const next = cutAlong(touched);
    if (String(next.cuts) !== String(sketch.cuts)) editSolve(drawn(solve, next));
  }
  function put(tiles: number[], ink: string | null): void {
    setLastInk(ink);
    editSolve(drawn(solve, inked(sketch, tiles, ink)));
  }
  function press(key: string, tile: number): boolean {
    const [label, direction] = [at(sketch, layout.tiles[tile]), COMPASS[key.toLowerCase()]];
    if (tool === CUT) {
      const side = direction && sideToward(layout, tile, direction);
      if (side !== undefined) cut([side]);
      return direction !== undefined;
    }
    if (hasSums && /^\d$/.test(key)) {
      put([tile], (typing.current === tile ? (label ?? "") + key : key).slice(0, MOST_DIGITS));
      typing.current = tile;
      return true;
    }
    const isMark = !hasSums && /^[\p{L}1-9]$/u.test(key);
    if (!isMark && key !== "Delete" && key !== "Backspace") return false;
    put([tile], isMark ? key : label ? "" : null);
    return true;
  }
  const shown = tool === CUT ? cutAlong(stroke) : inked(sketch, stroke, inkFor(stroke));
  const besideCuts = cutsOf(shown).flatMap((side) => side.tiles);
  const doubts = doubted(sketch);
  const look = (tile: number): Look => {
    const [label, cuts] = [at(shown, layout.tiles[tile]), besideCuts.filter((it) => it === tile)];
    const classes = label === null ? "vacant" : "cell paint-0";
    const doubt = doubts.has(String(layout.tiles[tile]?.cell)) ? ", in doubt" : "";
    const description = describe(label) + (cuts.length > 0 ? `, ${cuts.length} cut` : "") + doubt;
    return { classes, mark: label ?? "", description };
  };
  const [help, keys] = helpFor(tool, solve.mode, hasSums);
  return (
    <>
      <Tools label="What to draw" options={tools} value={tool} set={setTool} />
      {tool === NUMBER && (
        <label class="row">
          The number to place
          <input
            class="short"
            inputMode="numeric"
            autocomplete="off"
            maxLength={MOST_DIGITS}
            value={number}
            onInput={({ currentTarget: field }) =>
              setNumber((field.value = field.value.replace(/\D/g, "")))
            }
          />
        </label>
      )}
      <Board
        layout={layout}
        label="The board"
        look={look}
        target={tool === CUT ? "sides" : "tiles"}
        onPreview={setStroke}
        onStroke={(touched) => (tool === CUT ? cut(touched) : put(touched, inkFor(touched)))}
        onSlide={(tile) => put([tile], lastInk)}
        onKey={press}
        onMove={() => (typing.current = null)}
        under={sketch.tracing && <Underlay sketch={sketch} />}
      >
        <Outline sketch={shown} />
        {doubts.size > 0 && <Rings sketch={sketch} />}
      </Board>
      {children}
      <FingerTick />
      <p class="help">
        {help} <span class="keys">Keys: {keys}.</span>
      </p>
    </>
  );
}

function helpFor(tool: string, mode: Solving["mode"], hasSums: boolean): [string, string] {
  if (tool === CUT) {
    return [
      "Touch a line between two cells to cut it, or to rub its cut out. Every answer keeps these cuts.",
      "arrows move, and the letters round S cut the side that lies that way",
    ];
  }
  const action =
    tool === NUMBER ? "Touch a cell to give it that number." : "Touch a cell to add or remove it.";
  const pointer = tool === NUMBER ? "" : " Choose Numbers to put a number on it.";
  if (hasSums) return [action + pointer, "arrows, Space, the digits of a number, Delete"];
  const marks =
    mode === "split" ? "Pieces share each mark equally." : "Marks are colours to match.";
  return [`${action} ${marks}`, "arrows, Space, any letter, Delete"];
}
