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
const [CUT, NUMBER, OTHER] = ["a cut", "a number", "another mark"];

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

/** The chosen mark stays on offer when the last of its kind is lifted. */
function marksFor({ places, tracing }: Sketch, mode: Solving["mode"], chosen: string): string[] {
  const used = Object.values(places).filter((label): label is string => Boolean(label));
  const read = tracing?.seen?.marks ?? [];
  const count = Math.min(Math.max(read.length + 1, MARK_TOOLS), PICTURE_MARK_TOOLS);
  const held = ["", CUT, NUMBER, OTHER].includes(chosen) ? [] : [chosen];
  // In a packing, P would be taken for the pentomino of that name.
  const usual = mode === "pack" ? ["1", "2", "3"] : ["P", "Q", "R"];
  return [...new Set([...held, ...read, ...used, ...usual])].slice(0, count).sort();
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
  const [other, setOther] = useState("S");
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
      : [
          ...marksFor(sketch, solve.mode, chosen).map((value) => ({
            value,
            text: value,
            name: `Mark ${value}`,
          })),
          { value: OTHER, text: "Other", name: "Another mark" },
        ]),
  ];
  const tool = tools.some(({ value }) => value === chosen) ? chosen : "";

  /** A stroke that begins on what its tool makes takes that away instead. */
  function inkFor([start = 0]: number[]): string | null {
    const [first, ink] = [
      at(sketch, layout.tiles[start]),
      tool === NUMBER ? number : tool === OTHER ? other : tool,
    ];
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
      <div class={sketch.tracing ? "stack" : "stage"}>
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
      </div>
      {tool === NUMBER && (
        <Ink label="The number to place" isNumber text={number} set={setNumber} />
      )}
      {tool === OTHER && <Ink label="The mark to place" text={other} set={setOther} />}
      {children}
      <FingerTick />
      <p class="help manual">
        {help} <span class="keys">Keys: {keys}.</span>
      </p>
    </>
  );
}

interface InkProps {
  label: string;
  text: string;
  isNumber?: boolean;
  set: (text: string) => void;
}

function Ink({ label, text, isNumber, set }: InkProps): JSX.Element {
  return (
    <label class="row">
      {label}
      <input
        class="short"
        inputMode={isNumber ? "numeric" : "text"}
        autocomplete="off"
        maxLength={isNumber ? MOST_DIGITS : 1}
        value={text}
        onInput={({ currentTarget: field }) =>
          set((field.value = field.value.replace(isNumber ? /\D/g : /[^\p{L}1-9]/gu, "")))
        }
      />
    </label>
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
