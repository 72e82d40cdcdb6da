// The pieces of a packing puzzle. Their captions are text, which does not shrink with them.

import type { JSX } from "preact";

import type { Given, Layout } from "../library/protocol.js";
import { Mark } from "./board.js";
import { centre, extent, path } from "./geometry.js";

interface Props {
  given: Given[];
  label?: string;
}

export function Pieces({ given, label = "The pieces" }: Props): JSX.Element | null {
  if (given.length === 0) return null;
  const isChequered = given.every(({ layout }) =>
    layout.tiles.every(({ label }) => /^[wb]?$/.test(label ?? "")),
  );
  return (
    <ul class="given" aria-label={label}>
      {given.map(({ layout, caption }) => (
        <li>
          <Piece layout={layout} isChequered={isChequered} />
          <span>{caption}</span>
        </li>
      ))}
    </ul>
  );
}

function Piece({ layout, isChequered }: { layout: Layout; isChequered: boolean }): JSX.Element {
  const [width, height] = extent(layout);
  return (
    <svg aria-hidden="true" viewBox={`0 0 ${width} ${height}`} style={{ "--width": width }}>
      {layout.tiles.map(({ corners, label }, tile) => (
        <>
          <polygon
            class={isChequered && label === "b" ? "cell black" : "cell"}
            points={corners.join(" ")}
          />
          {label && !isChequered && <Mark point={centre(layout, tile)} text={label} />}
        </>
      ))}
      <path class="wall" d={path(layout.rim)} />
    </svg>
  );
}
