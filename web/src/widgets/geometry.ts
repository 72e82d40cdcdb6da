// What lies under a pointer, and where a key leads, on any grid.

import type { Layout, Side } from "../library/protocol.js";
import type { Point } from "../picture/perspective.js";

export type { Point };

const NOWHERE: Point = [NaN, NaN];

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
};

/** The keys round S cut the sides that lie that way. */
export const COMPASS: Partial<Record<string, Point>> = {
  q: [-1, -1],
  w: [0, -1],
  e: [1, -1],
  a: [-1, 0],
  d: [1, 0],
  z: [-1, 1],
  x: [0, 1],
  c: [1, 1],
};

export function middle(points: readonly Point[]): Point {
  const mean = (axis: 0 | 1): number =>
    points.reduce((sum, it) => sum + it[axis], 0) / points.length;
  return [mean(0), mean(1)];
}

export function distance([x, y]: Point, [u, v]: Point): number {
  return Math.hypot(x - u, y - v);
}

export function centre(layout: Layout, tile: number): Point {
  return middle(layout.tiles[tile]?.corners ?? []);
}

export function extent({ tiles }: Layout): Point {
  const far = (axis: 0 | 1): number =>
    Math.max(1, ...tiles.map((tile) => Math.max(...tile.corners.map((it) => it[axis]))));
  return [far(0), far(1)];
}

export function path(sides: Side[]): string {
  return sides.map(({ ends }) => `M${ends.join("L")}`).join("");
}

function least(options: number[], cost: (option: number) => number): number | undefined {
  const costs = options.map(cost);
  return options[costs.indexOf(Math.min(...costs))];
}

export function tileAt({ tiles }: Layout, [x, y]: Point): number | undefined {
  const found = tiles.findIndex(({ corners }) =>
    corners.every(([u, v], place) => {
      const [s, t] = corners[(place + 1) % corners.length] ?? NOWHERE;
      return (s - u) * (y - v) >= (t - v) * (x - u);
    }),
  );
  return found < 0 ? undefined : found;
}

function sidesOf({ sides }: Layout, tile: number | undefined): number[] {
  return [...sides.keys()].filter((side) => sides[side]?.tiles.includes(tile ?? -1));
}

/** The side whose middle is nearest, if that is within `reach` times its length. */
export function sideAt(layout: Layout, point: Point, reach: number): number | undefined {
  const gap = (side: number): number => {
    const ends = layout.sides[side]?.ends ?? [NOWHERE, NOWHERE];
    return distance(middle(ends), point) / distance(ends[0], ends[1]);
  };
  return least(
    sidesOf(layout, tileAt(layout, point)).filter((side) => gap(side) <= reach),
    gap,
  );
}

/** The side of a cell that faces most nearly in a direction, if any comes near. */
export function sideToward(layout: Layout, tile: number, [right, down]: Point): number | undefined {
  const [x, y] = centre(layout, tile);
  const swerve = (side: number): number => {
    const [u, v] = middle(layout.sides[side]?.ends ?? []);
    const along = ((u - x) * right + (v - y) * down) / Math.hypot(right, down);
    return Math.acos(Math.min(1, along / distance([u, v], [x, y])));
  };
  return least(
    sidesOf(layout, tile).filter((side) => swerve(side) < 0.6),
    swerve,
  );
}

/** The cells of each row. */
export function rowsOf({ tiles }: Layout): number[][] {
  const rows = new Map<number, number[]>();
  tiles.forEach(({ cell: [row] }, tile) => rows.set(row, [...(rows.get(row) ?? []), tile]));
  return [...rows.values()];
}

export function step(layout: Layout, tile: number, [right, down]: Point): number {
  const rows = rowsOf(layout);
  const place = rows.findIndex((row) => row.includes(tile));
  if (right) return rows[place]?.includes(tile + right) ? tile + right : tile;
  // Between two that are as near, down and up choose opposite ways, so that each undoes the other.
  const aim = centre(layout, tile)[0] + down / 100;
  return least(rows[place + down] ?? [], (it) => Math.abs(centre(layout, it)[0] - aim)) ?? tile;
}
