// The board of the Solve view, drawn cell by cell.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Grid, Reading } from "../../library/protocol.js";
import { EMPTY, at, drawn, frameOf, inked, resized, sketchOf } from "../../model/sketch.js";
import type { Sketch, Solving } from "../../model/state.js";
import { editRules, editSolve } from "../../model/store.js";
import { Board, type Look } from "../../widgets/board.js";
import { Button, Field, FingerTick, Tools, Undoing } from "../../widgets/controls.js";
import { path } from "../../widgets/geometry.js";
import { Pieces } from "../../widgets/pieces.js";

/** Smaller cells could not be hit. */
const MAX_SIDE = 40;
const MARK_TOOLS = 3;
/** The rows and the columns of a board's text that one of the user's takes. */
const PITCH: Record<Grid, [number, number]> = {
  square: [1, 1],
  triangle: [1, 1],
  hexagon: [1, 2],
  "quarter-square": [3, 3],
};

export function Editor({ solve, reading }: { solve: Solving; reading?: Reading }): JSX.Element {
  const sketch = solve.sketch ?? (reading ? sketchOf(reading) : EMPTY);
  const [down, across] = PITCH[sketch.grid];
  const [rows, columns] = [Math.ceil(sketch.rows / down), Math.ceil(sketch.columns / across)];
  const [isLarge, given] = [Math.max(rows, columns) > MAX_SIDE, reading?.given ?? []];
  const size = (
    label: string,
    value: number,
    side: "rows" | "columns",
    pitch: number,
  ): JSX.Element => (
    <Field
      label={label}
      value={value}
      range={[1, MAX_SIDE]}
      set={(text) => editSolve(drawn(solve, resized(sketch, { [side]: Number(text) * pitch })))}
    />
  );
  const clear = (): void => {
    const blank = isLarge ? { ...EMPTY, grid: sketch.grid } : { ...sketch, places: {} };
    editSolve(drawn({ ...solve, rules: { ...solve.rules, leave: null } }, blank));
  };
  return (
    <>
      {isLarge && <p class="help">This board is too large to draw on.</p>}
      {!isLarge && given.length > 0 && <Tray solve={solve} sketch={sketch} />}
      {!isLarge && given.length === 0 && <Canvas solve={solve} sketch={sketch} />}
      {solve.mode === "pack" && <Pieces given={given} />}
      <div class="row">
        {given.length === 0 && (
          <span class="size">
            {size("Rows", rows, "rows", down)} by {size("Columns", columns, "columns", across)}
          </span>
        )}
        <Undoing />
        <Button onClick={clear}>Clear</Button>
      </div>
    </>
  );
}

function Outline({ sketch }: { sketch: Sketch }): JSX.Element {
  const { tiles, sides, rim } = frameOf(sketch);
  const isCell = (tile: number): boolean => at(sketch, tiles[tile]) !== null;
  const walls = sides.filter(({ tiles: [a, b] }) => isCell(a) !== isCell(b));
  return <path class="wall" d={path([...walls, ...rim.filter(({ tiles }) => isCell(tiles[0]))])} />;
}

function describe(label: string | null): string {
  return label === null ? "no cell" : label ? `mark ${label}` : "cell";
}

function Canvas({ solve, sketch }: { solve: Solving; sketch: Sketch }): JSX.Element {
  const [chosen, setTool] = useState("");
  const [stroke, setStroke] = useState<number[]>([]);
  const [lastInk, setLastInk] = useState<string | null>("");
  const layout = frameOf(sketch);
  const used = Object.values(sketch.places).filter((label): label is string => Boolean(label));
  const marks = [...new Set([...used, "P", "Q", "R"])].slice(0, MARK_TOOLS).sort();
  const tool = marks.includes(chosen) ? chosen : "";

  /** A stroke that begins on what its tool makes takes that away instead. */
  function inkFor([start = 0]: number[]): string | null {
    const first = at(sketch, layout.tiles[start]);
    if (tool === "") return first === null ? "" : null;
    return first === tool ? "" : tool;
  }
  function put(tiles: number[], ink: string | null): void {
    setLastInk(ink);
    editSolve(drawn(solve, inked(sketch, tiles, ink)));
  }
  function press(key: string, tile: number): boolean {
    const isMark = /^[\p{L}1-9]$/u.test(key);
    if (!isMark && key !== "Delete" && key !== "Backspace") return false;
    put([tile], isMark ? key : at(sketch, layout.tiles[tile]) ? "" : null);
    return true;
  }
  const shown = inked(sketch, stroke, inkFor(stroke));
  const look = (tile: number): Look => {
    const label = at(shown, layout.tiles[tile]);
    const classes = label === null ? "vacant" : "cell paint-0";
    return { classes, mark: label ?? "", description: describe(label) };
  };
  return (
    <>
      <Tools
        label="Draw cells, or place a mark"
        options={["", ...marks].map((value) => ({
          value,
          text: value ? `Mark ${value}` : "Cells",
        }))}
        value={tool}
        set={setTool}
      />
      <Board
        layout={layout}
        label="The board"
        look={look}
        target="tiles"
        onPreview={setStroke}
        onStroke={(tiles) => put(tiles, inkFor(tiles))}
        onSlide={(tile) => put([tile], lastInk)}
        onKey={press}
      >
        <Outline sketch={shown} />
      </Board>
      <FingerTick />
      <p class="help">
        Touch a cell to add or remove it. Pieces share each mark equally; in packing, marks are
        colours to match. <span class="keys">Keys: arrows, Space, any letter, Delete.</span>
      </p>
    </>
  );
}

/** Drawing would lose a puzzle's pieces, so its board only lets named cells be left empty. */
function Tray({ solve, sketch }: { solve: Solving; sketch: Sketch }): JSX.Element {
  const layout = frameOf(sketch);
  const left = (solve.rules.leave ?? "")
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  const labels = Object.values(sketch.places);
  const isName = (label: string | null): label is string =>
    Boolean(label) && solve.mode === "pack" && labels.indexOf(label) === labels.lastIndexOf(label);
  function toggle([tile = 0]: number[]): void {
    const label = at(sketch, layout.tiles[tile]);
    if (!isName(label)) return;
    const others = left.filter((name) => name !== label && !name.includes(".."));
    editRules({ leave: (left.includes(label) ? others : [...others, label]).join(",") || null });
  }
  const look = (tile: number): Look => {
    const label = at(sketch, layout.tiles[tile]);
    const isLeft = isName(label) && left.includes(label);
    const classes = label === null ? "hole" : isLeft ? "cell paint-1" : "cell paint-0";
    return {
      classes,
      mark: label ?? "",
      description: describe(label) + (isLeft ? ", left empty" : ""),
    };
  };
  const ignore = (): boolean => false;
  return (
    <>
      <Board
        layout={layout}
        label="The puzzle’s board"
        look={look}
        target="tiles"
        onPreview={ignore}
        onStroke={toggle}
        onSlide={ignore}
        onKey={ignore}
      >
        <Outline sketch={sketch} />
      </Board>
      <p class="help">
        {labels.some(isName) && "Touch a name to leave its cell empty, or to cover it again. "}
        This puzzle has pieces of its own, so it is changed as text.
      </p>
    </>
  );
}
