// The green marks that show how the pieces lie: centres of turns, mirror lines and arrows.

import type { JSX } from "preact";

import type { Guide } from "../../library/protocol.js";
import type { Point } from "../../widgets/geometry.js";

const RADIUS = 0.14;
const BARB = 0.25;

function arrow([from, to]: [Point, Point]): string {
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const barb = (turn: number): string =>
    `M${to.join()}l${-BARB * Math.cos(heading + turn)},${-BARB * Math.sin(heading + turn)}`;
  return `M${from.join()}L${to.join()}${barb(0.5)}${barb(-0.5)}`;
}

export function Guides({ guides }: { guides: Guide[] }): JSX.Element {
  return (
    <g class="guides">
      {guides.map((guide) =>
        "centre" in guide ? (
          <circle cx={guide.centre[0]} cy={guide.centre[1]} r={RADIUS} />
        ) : (
          <path d={"axis" in guide ? `M${guide.axis.join("L")}` : arrow(guide.arrow)} />
        ),
      )}
    </g>
  );
}
