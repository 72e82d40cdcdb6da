// A board to draw on, with mouse, touch or keyboard. Its owner says what a stroke does.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";

import type { Layout } from "../library/protocol.js";
import * as geometry from "./geometry.js";
import type { Point } from "./geometry.js";
import { type Paper, Pen, fingerDraws } from "./pen.js";

/** Room for the outer walls. */
const MARGIN = 0.1;

export interface Look {
  classes: string;
  mark: string;
  /** A picture in place of the mark. */
  emblem?: JSX.Element;
  description: string;
}

interface Props {
  layout: Layout;
  label: string;
  look: (tile: number) => Look;
  /** What a stroke touches. */
  target: "tiles" | "sides";
  onPreview: (touched: number[]) => void;
  onStroke: (touched: number[]) => void;
  /** Returns whether the key meant something. */
  onKey: (key: string, tile: number) => boolean;
  /** Shift and an arrow have led here. */
  onSlide: (tile: number) => void;
  /** The cursor has been put somewhere, by an arrow or a pointer. */
  onMove?: () => void;
  /** Drawn under the cells. */
  under?: ComponentChildren;
  /** Drawn over the cells. */
  children: ComponentChildren;
}

export function Board(props: Props): JSX.Element {
  const { layout, label, look, target, onPreview, onStroke, onKey, onSlide, children } = props;
  const [id, [pen]] = [useId(), useState(() => new Pen())];
  const [place, setCursor] = useState(0);
  const picture = useRef<SVGSVGElement>(null);
  const cursor = Math.min(place, layout.tiles.length - 1);
  const [width, height] = geometry.extent(layout).map((side) => side + 2 * MARGIN) as [
    number,
    number,
  ];

  const paper: Paper = {
    locate({ clientX, clientY }) {
      const box = picture.current?.getBoundingClientRect() ?? new DOMRect();
      const scale = width / box.width;
      return [(clientX - box.left) * scale - MARGIN, (clientY - box.top) * scale - MARGIN];
    },
    // A drag along one line must not catch the lines that cross it.
    touch: (point, isTap) =>
      target === "tiles"
        ? geometry.tileAt(layout, point)
        : geometry.sideAt(layout, point, isTap ? 0.6 : 0.3),
    preview: onPreview,
    commit(touched, end) {
      setCursor(geometry.tileAt(layout, end) ?? cursor);
      props.onMove?.();
      onStroke(touched);
    },
  };

  // The second finger of a pinch may land anywhere.
  useEffect(() => {
    const watch = (event: PointerEvent): void => {
      if (!event.isPrimary) pen.cancel(paper);
    };
    addEventListener("pointerdown", watch);
    return () => removeEventListener("pointerdown", watch);
  });

  function press({ key, shiftKey }: KeyboardEvent): boolean {
    const arrow = geometry.ARROWS[key];
    if (arrow && shiftKey && target === "sides") {
      const side = geometry.sideToward(layout, cursor, arrow);
      if (side !== undefined) onStroke([side]);
    } else if (arrow) {
      const next = geometry.step(layout, cursor, arrow);
      setCursor(next);
      props.onMove?.();
      if (shiftKey) onSlide(next);
    } else if (key !== " " && key !== "Enter") {
      return onKey(key, cursor);
    } else if (target === "tiles") {
      onStroke([cursor]);
    }
    return true;
  }

  const looks = layout.tiles.map((_, tile) => look(tile));
  const outline = (tile: number): string => layout.tiles[tile]?.corners.join(" ") ?? "";
  const name = (tile: number): string => {
    const [row = 0, column = 0] = layout.tiles[tile]?.cell ?? [];
    return `Row ${row + 1}, column ${column + 1}: ${looks[tile]?.description ?? ""}`;
  };
  return (
    <div
      class={`board ${fingerDraws.value ? "finger-draws" : ""}`}
      style={{ "--width": width, "--height": height }}
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={`${id}-${cursor}`}
      onPointerDown={(event) => pen.down(event, paper)}
      onPointerMove={(event) => pen.move(event, paper)}
      onPointerUp={(event) => pen.up(event, paper)}
      onPointerCancel={() => pen.cancel(paper)}
      onKeyDown={(event) => {
        const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
        if (!isShortcut && press(event)) event.preventDefault();
      }}
    >
      <svg ref={picture} role="rowgroup" viewBox={`${-MARGIN} ${-MARGIN} ${width} ${height}`}>
        {props.under}
        {geometry.rowsOf(layout).map((row) => (
          <g role="row">
            {row.map((tile) => (
              <polygon
                id={`${id}-${tile}`}
                role="gridcell"
                aria-label={name(tile)}
                class={looks[tile]?.classes}
                points={outline(tile)}
              />
            ))}
          </g>
        ))}
        <g class="over" aria-hidden="true">
          {children}
          {looks.map(({ mark, emblem }, tile) =>
            emblem ? (
              <g class="emblem" transform={at(geometry.centre(layout, tile))}>
                {emblem}
              </g>
            ) : (
              mark && <Mark point={geometry.centre(layout, tile)} text={mark} />
            ),
          )}
          <polygon class="cursor" points={outline(cursor)} />
          <polygon class="cursor inner" points={outline(cursor)} />
        </g>
      </svg>
    </div>
  );
}

/** Text is set a hundred times too large and scaled down, since browsers round small letters. */
function at(point: Point): string {
  return `translate(${point.join(" ")}) scale(0.01)`;
}

export function Mark({ point, text }: { point: Point; text: string }): JSX.Element {
  const letters = [...new Intl.Segmenter().segment(text)].length;
  const width = letters > 2 ? 88 : 62;
  return (
    <g class="mark" transform={at(point)}>
      <rect x={-width / 2} y={-31} width={width} height={62} rx={letters > 2 ? 16 : 31} />
      <text
        font-size={Math.min(42, (1.3 * width) / letters)}
        textLength={letters > 3 ? width - 8 : undefined}
        lengthAdjust="spacingAndGlyphs"
      >
        {text}
      </text>
    </g>
  );
}
