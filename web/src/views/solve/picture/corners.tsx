// Four corners to drag onto a picture whose grid was not found, or was found wrongly.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import type { Placed } from "../../../library/protocol.js";
import { readAgain } from "../../../model/intake.js";
import { drawn } from "../../../model/sketch.js";
import type { Sketch, Solving, Tracing } from "../../../model/state.js";
import { editSolve } from "../../../model/store.js";
import { cornersOf, retraced, within } from "../../../model/tracing.js";
import { type Pin, fitted, projector } from "../../../picture/perspective.js";
import type { Photo } from "../../../picture/photo.js";
import { Button, Field, Undoing } from "../../../widgets/controls.js";
import { ARROWS, type Point } from "../../../widgets/geometry.js";
import { sentence } from "../../../words.js";
import { Removal } from "./review.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
/** A square of this side is the largest board that the page takes. */
const MAX_SIDE = 100;
/** How far an arrow moves a corner, as a share of the picture: alone, and with Shift. */
const [STEP, LEAP] = [0.0025, 0.025];

interface Props {
  solve: Solving;
  sketch: Sketch;
  tracing: Tracing;
}

export function Corners({ solve, sketch, tracing }: Props): JSX.Element {
  const { photo, placed, seen, fault } = tracing;
  const place = (changes: Partial<Placed>, run?: string): void =>
    editSolve({ sketch: retraced(sketch, { placed: { ...placed, ...changes } }) }, run);
  function put(corner: number, point: Point): void {
    const corners = placed.corners.with(corner, within(photo, point)) as Placed["corners"];
    place({ corners }, `moving corner ${corner}`);
  }
  const size = (label: string, side: "rows" | "columns"): JSX.Element => (
    <Field
      label={label}
      value={placed[side]}
      range={[1, MAX_SIDE]}
      set={(text) => place({ [side]: Number(text) })}
    />
  );
  const cancel = (): void =>
    editSolve(drawn(solve, retraced(sketch, { isPlacing: false, fault: undefined })));
  return (
    <>
      {fault && (
        <p class="message" role="alert">
          {sentence(fault)}
        </p>
      )}
      <p>
        If the board is of squares, drag the four rings to the corners of a rectangle round it, and
        give the rows and columns of that rectangle.{" "}
        <span class="keys help">
          Keys: arrows move a ring, and with Shift they move it further.
        </span>
      </p>
      <div class="corners" style={{ "--width": photo.width, "--height": photo.height }}>
        <svg viewBox={`0 0 ${photo.width} ${photo.height}`} role="img" aria-label="The picture">
          <image href={photo.url} width={photo.width} height={photo.height} />
          <path class="halo" d={ruling(placed)} />
          <path d={ruling(placed)} />
        </svg>
        {placed.corners.map((point, corner) => (
          <Handle
            name={`${NAMES[corner] ?? ""} corner`}
            photo={photo}
            point={point}
            put={(point) => put(corner, point)}
          />
        ))}
      </div>
      <div class="row">
        <span class="size">
          {size("Rows", "rows")} rows by {size("Columns", "columns")} columns
        </span>
        <Button isMain onClick={() => void readAgain(sketch, placed)}>
          Read these squares
        </Button>
      </div>
      <div class="row">
        <Undoing />
        {seen && <Button onClick={cancel}>Keep the last reading</Button>}
        <Removal solve={solve} sketch={sketch} />
      </div>
    </>
  );
}

/** The lines between the rows and the columns, or only the rim while the corners are crossed. */
function ruling({ corners, rows, columns }: Placed): string {
  const pins = cornersOf([0, 0], [columns, rows]).map((it, at): Pin => [it, corners[at] ?? it]);
  const project = projector(fitted(pins));
  const lines = [
    ...Array.from({ length: rows }, (_, row) => [project(0, row), project(columns, row)]),
    ...Array.from({ length: columns }, (_, column) => [project(column, 0), project(column, rows)]),
  ];
  const isSound = pins.every(([point]) => project(...point).every(Number.isFinite));
  return `M${corners.join("L")}Z${isSound ? lines.map((it) => `M${it.join("L")}`).join("") : ""}`;
}

interface HandleProps {
  name: string;
  photo: Photo;
  point: Point;
  put: (point: Point) => void;
}

function Handle({ name, photo, point: [x, y], put }: HandleProps): JSX.Element {
  /** From the pointer to the corner. It is kept, so that a finger need not hide the corner. */
  const grip = useRef<Point>([0, 0]);
  function locate({ currentTarget, clientX, clientY }: PointerEvent): Point {
    const box = (currentTarget as Element).parentElement?.getBoundingClientRect() ?? new DOMRect();
    const scale = photo.width / box.width;
    return [(clientX - box.left) * scale, (clientY - box.top) * scale];
  }
  return (
    <button
      type="button"
      aria-label={name}
      style={{ left: `${(100 * x) / photo.width}%`, top: `${(100 * y) / photo.height}%` }}
      onPointerDown={(event) => {
        const [u, v] = locate(event);
        grip.current = [x - u, y - v];
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
        const [u, v] = locate(event);
        put([u + grip.current[0], v + grip.current[1]]);
      }}
      onKeyDown={(event) => {
        const arrow = ARROWS[event.key];
        if (!arrow) return;
        event.preventDefault();
        const step = (event.shiftKey ? LEAP : STEP) * Math.max(photo.width, photo.height);
        put([x + arrow[0] * step, y + arrow[1] * step]);
      }}
    />
  );
}
