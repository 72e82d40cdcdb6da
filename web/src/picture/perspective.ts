// The map from a flat page to a photograph of it.

export type Point = readonly [number, number];

/** A point of the page, and where it lies in the photograph. */
export type Pin = readonly [Point, Point];

/** It takes (x, y) to (ax + by + c, dx + ey + f) / (gx + hy + 1). These are a to h. */
export type Perspective = number[];

const UNKNOWNS = 8;

/** The one that fits four pins or more, by least squares. */
export function fitted(pins: readonly Pin[]): Perspective {
  const equations = pins.flatMap(([[x, y], [u, v]]) => [
    [x, y, 1, 0, 0, 0, -u * x, -u * y, u],
    [0, 0, 0, x, y, 1, -v * x, -v * y, v],
  ]);
  const product = (a: number, b: number): number =>
    equations.reduce((sum, it) => sum + (it[a] ?? 0) * (it[b] ?? 0), 0);
  let rows = Array.from({ length: UNKNOWNS }, (_, row) =>
    Array.from({ length: UNKNOWNS + 1 }, (_, column) => product(row, column)),
  );
  // The normal equations are positive definite, so elimination needs no exchange of rows.
  for (let pivot = 0; pivot < UNKNOWNS; pivot++) {
    const own = rows[pivot] ?? [];
    const unit = own.map((it) => it / (own[pivot] ?? 1));
    rows = rows.map((row) =>
      row === own ? unit : row.map((it, column) => it - (row[pivot] ?? 0) * (unit[column] ?? 0)),
    );
  }
  return rows.map((row) => row[UNKNOWNS] ?? 0);
}

/** A point past the horizon is nowhere, and so is NaN. */
export function projector(map: Perspective): (x: number, y: number) => Point {
  const [a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0] = map;
  return (x, y) => {
    const depth = g * x + h * y + 1;
    return depth > 0 ? [(a * x + b * y + c) / depth, (d * x + e * y + f) / depth] : [NaN, NaN];
  };
}
