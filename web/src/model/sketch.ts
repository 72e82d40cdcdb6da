// The board in the editor.

import { ask, get } from "../library/library.js";
import type { Drawn, Layout, Reading, Side, Tile } from "../library/protocol.js";
import { over, readingOf } from "./rules.js";
import type { Sketch, Solving } from "./state.js";

export const EMPTY: Sketch = { grid: "square", rows: 6, columns: 6, places: {}, cuts: [] };

export function sketchOf(reading: Pick<Reading, "board" | "rows" | "columns">): Sketch {
  const {
    board: { grid, cells, cuts },
    rows,
    columns,
  } = reading;
  const places = Object.fromEntries(cells.map(([r, c, label]) => [String([r, c]), label]));
  return { grid, rows, columns, places, cuts: cuts.map(String) };
}

export function frameOf({ grid, rows, columns }: Sketch): Layout {
  return get("frame", { grid, rows, columns });
}

export function at(sketch: Sketch, tile: Tile | undefined): string | null {
  return sketch.places[String(tile?.cell)] ?? null;
}

export function inked(sketch: Sketch, tiles: number[], ink: string | null): Sketch {
  const [frame, places] = [frameOf(sketch).tiles, { ...sketch.places }];
  for (const tile of tiles) places[String(frame[tile]?.cell)] = ink;
  // A cell that is rubbed out takes its cuts with it.
  const gone =
    ink === null
      ? frameOf(sketch).sides.filter((it) => it.tiles.some((tile) => tiles.includes(tile)))
      : [];
  return scored({ ...sketch, places }, gone, false);
}

function cellsBeside({ tiles }: Layout, side: Side): Drawn["cuts"][number] {
  const [a, b] = side.tiles;
  return [tiles[a]?.cell ?? [0, 0], tiles[b]?.cell ?? [0, 0]];
}

/** The sides of its frame that are given cuts. */
export function cutsOf(sketch: Sketch): Side[] {
  const [frame, cuts] = [frameOf(sketch), new Set(sketch.cuts)];
  return frame.sides.filter((side) => cuts.has(String(cellsBeside(frame, side))));
}

/** Draws cuts, or rubs them out. Only a side between two cells can have one. */
export function scored(sketch: Sketch, sides: Side[], isCut: boolean): Sketch {
  const [frame, cuts] = [frameOf(sketch), new Set(sketch.cuts)];
  for (const side of sides) {
    const isInside = side.tiles.every((tile) => at(sketch, frame.tiles[tile]) !== null);
    cuts[isCut && isInside ? "add" : "delete"](String(cellsBeside(frame, side)));
  }
  return { ...sketch, cuts: [...cuts] };
}

/** Places and cuts that were hidden come back as they were. New ones are cells if the frame was full. */
export function resized(sketch: Sketch, size: Partial<Sketch>): Sketch {
  const old = frameOf(sketch).tiles;
  const added = old.every((tile) => at(sketch, tile) !== null) ? "" : null;
  const fill = (tiles: Tile[], ink: string | null): Sketch["places"] =>
    Object.fromEntries(tiles.map((tile) => [String(tile.cell), ink]));
  const grown = fill(frameOf({ ...sketch, ...size }).tiles, added);
  return { ...sketch, ...size, places: { ...grown, ...fill(old, null), ...sketch.places } };
}

export function textOf(sketch: Sketch): string {
  const cells = frameOf(sketch).tiles.flatMap((tile): [number, number, string][] => {
    const label = at(sketch, tile);
    return label === null ? [] : [[...tile.cell, label]];
  });
  const cuts = cutsOf(sketch).map((side) => cellsBeside(frameOf(sketch), side));
  return ask("write", { grid: sketch.grid, cells, cuts }).reply ?? "";
}

/** Whether its picture is waiting for the user, to place its corners or to settle its doubts. */
export function isUnsettled({ tracing }: Sketch): boolean {
  return Boolean(tracing?.isPlacing) || Boolean(tracing?.seen?.doubts.length);
}

/** The changes that make a sketch the board. It has no header, so the controls take those rules. */
export function drawn(solve: Solving, sketch: Sketch): Partial<Solving> {
  // A reading in doubt is no board yet, so that neither an answer nor a link can come of it.
  const board = isUnsettled(sketch) ? "" : textOf(sketch);
  const rules = over(readingOf(solve).reply?.[solve.mode], solve.rules);
  // An empty board has no text to name its grid.
  const options = board === "" && sketch.grid !== "square" ? { grid: sketch.grid } : {};
  return { sketch, board, options, rules };
}
