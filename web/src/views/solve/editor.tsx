// The board of the Solve view, and its size.

import type { JSX } from "preact";

import { ask } from "../../library/library.js";
import type { Grid, Reading } from "../../library/protocol.js";
import { used } from "../../model/fresh.js";
import { EMPTY, at, drawn, frameOf, resized, sketchOf } from "../../model/sketch.js";
import { type Sketch, type Solving, typed } from "../../model/state.js";
import { editRules, editSolve } from "../../model/store.js";
import { Board, type Look } from "../../widgets/board.js";
import { Button, Field, Menu, Undoing } from "../../widgets/controls.js";
import { Pieces } from "../../widgets/pieces.js";
import { Canvas, Outline, describe } from "./canvas.js";
import { Corners } from "./picture/corners.js";
import { Review } from "./picture/review.js";

/** Smaller cells could not be hit. */
const MAX_SIDE = 40;
/** The rows and the columns of a board's text that one of the user's takes. */
const PITCH: Record<Grid, [number, number]> = {
  square: [1, 1],
  triangle: [1, 1],
  hexagon: [1, 2],
  "quarter-square": [3, 3],
};

interface Props {
  solve: Solving;
  reading?: Reading;
  hasSums: boolean;
}

const GRIDS: { value: Grid; text: string; first: string }[] = [
  { value: "square", text: "On squares", first: "6x6" },
  { value: "triangle", text: "On triangles", first: "hexagon:2" },
  { value: "hexagon", text: "On hexagons", first: "4x4" },
  { value: "quarter-square", text: "On quarter squares", first: "2x2" },
];

function sketchFor({ sketch, options }: Solving, reading?: Reading): Sketch {
  return sketch ?? (reading ? sketchOf(reading) : { ...EMPTY, grid: options.grid ?? "square" });
}

/** Cells cannot be carried to another grid, so each starts with a board of its own. */
export function GridMenu({ solve, reading }: Omit<Props, "hasSums">): JSX.Element {
  function start(grid: Grid): void {
    const first = GRIDS.find(({ value }) => value === grid)?.first ?? "";
    const source = typed(first, { grid });
    const fresh = used(solve, source);
    const [cells, pieces] = [ask("read", [source, null]).reply?.board.cells, fresh.rules?.pieces];
    // The number of pieces stays only if the new board can be shared among them.
    const isUnfit = solve.mode !== "rearrange" && (cells?.length ?? 0) % (pieces ?? 1) !== 0;
    const rules = { ...fresh.rules, ...(isUnfit && { pieces: null }) };
    editSolve({ ...fresh, rules, draft: solve.draft });
  }
  const { grid } = sketchFor(solve, reading);
  return <Menu isDrastic label="Grid" options={GRIDS} value={grid} set={start} />;
}

export function Editor({ solve, reading, hasSums }: Props): JSX.Element {
  const sketch = sketchFor(solve, reading);
  const { tracing } = sketch;
  if (tracing?.isPlacing) return <Corners solve={solve} sketch={sketch} tracing={tracing} />;
  const [down, across] = PITCH[sketch.grid];
  const [rows, columns] = [Math.ceil(sketch.rows / down), Math.ceil(sketch.columns / across)];
  // What was read from a picture must be shown, however large it is.
  const isLarge = !tracing && Math.max(rows, columns) > MAX_SIDE;
  const given = reading?.given ?? [];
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
    const blank = isLarge ? { ...EMPTY, grid: sketch.grid } : { ...sketch, places: {}, cuts: [] };
    editSolve(drawn({ ...solve, rules: { ...solve.rules, leave: null } }, blank));
  };
  return (
    <>
      <div class="row">
        {given.length === 0 && !tracing && (
          <span class="size">
            {size("Rows", rows, "rows", down)} by {size("Columns", columns, "columns", across)}
          </span>
        )}
        <Undoing />
        <Button onClick={clear}>Clear</Button>
      </div>
      {isLarge && <p class="help">This board is too large to draw on.</p>}
      {!isLarge && given.length > 0 && <Tray solve={solve} sketch={sketch} />}
      {!isLarge && given.length === 0 && (
        <Canvas solve={solve} sketch={sketch} hasSums={hasSums}>
          {tracing?.seen && <Review solve={solve} sketch={sketch} seen={tracing.seen} />}
        </Canvas>
      )}
      {solve.mode === "pack" && <Pieces given={given} />}
    </>
  );
}

/** A calendar leaves one of each empty: a month, a day of it, and perhaps a day of the week. */
const PARTS_OF_A_DATE = [
  /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i,
  /^\d+$/,
  /^(mon|tue|wed|thu|fri|sat|sun)/i,
];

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
    const isCalendar = labels.some((name) => PARTS_OF_A_DATE[0]?.test(name ?? ""));
    const part = PARTS_OF_A_DATE.find((part) => isCalendar && part.test(label));
    const others = left.filter(
      (name) => name !== label && !name.includes("..") && !part?.test(name),
    );
    const rank = (name: string): number => PARTS_OF_A_DATE.findIndex((it) => it.test(name));
    const names = left.includes(label) ? others : [...others, label];
    editRules({ leave: names.sort((a, b) => rank(a) - rank(b)).join(",") || null });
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
