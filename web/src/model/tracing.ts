// A sketch that lies over a picture.

import type { Grid, Placed, Sighting } from "../library/protocol.js";
import { type Point, fitted, projector } from "../picture/perspective.js";
import type { Photo } from "../picture/photo.js";
import { EMPTY, frameOf, sketchOf } from "./sketch.js";
import type { Seen, Sketch, Tracing } from "./state.js";

/** The rows and columns of one margin. A board that moves by them keeps the shapes of its cells. */
const MARGINS: Record<Grid, [number, number]> = {
  square: [1, 1],
  triangle: [1, 3],
  hexagon: [1, 3],
  "quarter-square": [3, 3],
};
export const MOST_MARGINS = 8;
/** Where the corners start, as a share of the picture, if there is no board to put them on. */
const INSET = 0.15;

/** The board that was read, with a margin in which to add cells that were missed. */
export function traced(photo: Photo, sighting: Sighting, placed: Placed | null): Sketch {
  const { board, manner, notes, doubts, pins } = sighting;
  const marks = [...new Set(board.cells.map(([, , label]) => label))].filter(Boolean);
  const seen: Seen = {
    manner,
    notes,
    doubts,
    marks,
    map: fitted(pins),
    origin: [0, 0],
    margins: 0,
  };
  const placing = placed ?? placedOn(photo, sighting, seen);
  let sketch = widened({ ...sketchOf(sighting), tracing: { photo, seen, placed: placing } });
  for (let margins = 1; margins < MOST_MARGINS && hidesDoubts(sketch); margins++) {
    sketch = widened(sketch);
  }
  return sketch;
}

/** A picture in which no board was found, so that its corners must be placed. */
export function untraced(photo: Photo, fault: string): Sketch {
  return { ...EMPTY, tracing: { photo, placed: inset(photo), isPlacing: true, fault } };
}

export function retraced(sketch: Sketch, changes: Partial<Tracing>): Sketch {
  return sketch.tracing ? { ...sketch, tracing: { ...sketch.tracing, ...changes } } : sketch;
}

/** With one more margin on every side. */
export function widened(sketch: Sketch): Sketch {
  const [seen, [down, across]] = [sketch.tracing?.seen, MARGINS[sketch.grid]];
  if (!seen) return sketch;
  const moved = (key: string): string =>
    String(key.split(",").map((it, place) => Number(it) + (place % 2 ? across : down)));
  const wider: Sketch = {
    ...sketch,
    rows: sketch.rows + 2 * down,
    columns: sketch.columns + 2 * across,
    places: Object.fromEntries(Object.entries(sketch.places).map(([key, it]) => [moved(key), it])),
    cuts: sketch.cuts.map(moved),
  };
  const { tiles } = frameOf(wider);
  const [x, y] = tiles[0]?.corners[0] ?? [0, 0];
  const twin = moved(String(tiles[0]?.cell));
  const [u, v] = tiles.find(({ cell }) => String(cell) === twin)?.corners[0] ?? [0, 0];
  return retraced(wider, {
    seen: {
      ...seen,
      origin: [seen.origin[0] + u - x, seen.origin[1] + v - y],
      margins: seen.margins + 1,
      doubts: seen.doubts.map(({ cell, message }) => ({
        cell: cell && [cell[0] + down, cell[1] + across],
        message,
      })),
    },
  });
}

/** Finds a point of a sketch's frame in its picture. */
export function locator({ map, origin: [left, top] }: Seen): (x: number, y: number) => Point {
  const project = projector(map);
  return (x, y) => project(x - left, y - top);
}

/** The places that are in doubt, as "row,column". */
export function doubted({ tracing }: Sketch): Set<string> {
  return new Set(tracing?.seen?.doubts.flatMap(({ cell }) => (cell ? [String(cell)] : [])));
}

/** The nearest point of a picture. */
export function within({ width, height }: Photo, [x, y]: Point): [number, number] {
  return [Math.min(Math.max(x || 0, 0), width), Math.min(Math.max(y || 0, 0), height)];
}

/** Those of a rectangle, clockwise from the top left. */
export function cornersOf([left, top]: Point, [right, bottom]: Point): Placed["corners"] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

function hidesDoubts(sketch: Sketch): boolean {
  const shown = new Set(frameOf(sketch).tiles.map(({ cell }) => String(cell)));
  return [...doubted(sketch)].some((place) => !shown.has(place));
}

function inset({ width, height }: Photo): Placed {
  const corner = (share: number): Point => [share * width, share * height];
  const { rows, columns } = EMPTY;
  return { corners: cornersOf(corner(INSET), corner(1 - INSET)), rows, columns };
}

function placedOn(photo: Photo, { board, rows, columns }: Sighting, seen: Seen): Placed {
  if (board.grid !== "square") return inset(photo);
  const locate = locator(seen);
  const corners = cornersOf([0, 0], [columns, rows]).map((it) => within(photo, locate(...it)));
  return { corners: corners as Placed["corners"], rows, columns };
}
