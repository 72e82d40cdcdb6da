// What a picture adds to the board in the editor: itself below, and rings on the cells in doubt.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import { frameOf } from "../../../model/sketch.js";
import type { Sketch } from "../../../model/state.js";
import { doubted, locator } from "../../../model/tracing.js";
import { centre, extent } from "../../../widgets/geometry.js";

export function Underlay({ sketch }: { sketch: Sketch }): JSX.Element {
  const { photo, seen } = sketch.tracing ?? {};
  const [width, height] = extent(frameOf(sketch));
  const url = useMemo(
    () => seen && photo?.straightened([width, height], locator(seen)),
    [photo, seen?.map, seen?.origin, width, height],
  );
  return (
    <image href={url} width={width} height={height} preserveAspectRatio="none" aria-hidden="true" />
  );
}

export function Rings({ sketch }: { sketch: Sketch }): JSX.Element {
  const [layout, places] = [frameOf(sketch), doubted(sketch)];
  const points = layout.tiles.flatMap(({ cell }, tile) =>
    places.has(String(cell)) ? [centre(layout, tile)] : [],
  );
  return (
    <>
      {points.map(([x, y]) => (
        <g class="ring" transform={`translate(${x} ${y})`}>
          <circle r={0.42} />
          <circle r={0.42} />
        </g>
      ))}
    </>
  );
}
