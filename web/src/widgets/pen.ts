// Turns a pointer into strokes. A stroke counts only when it is lifted, so that a gesture which
// turns out to be a swipe or a pinch leaves no trace.

import { signal } from "@preact/signals";

import { type Point, distance } from "./geometry.js";

/** Whether a moving finger draws. Otherwise it scrolls, and only a tap draws. */
export const fingerDraws = signal(false);

export const hasTouch = signal(matchMedia("(any-pointer: coarse)").matches);

/** In pixels, how far a tap may slip. */
const SLIP = 10;
/** In cells, how finely a quick stroke is followed. */
const STRIDE = 0.1;

export interface Paper {
  /** The place of a pointer on the board. */
  locate(event: PointerEvent): Point;
  /** What a tap, or a drag, touches at a point. */
  touch(point: Point, isTap: boolean): number | undefined;
  preview(touched: number[]): void;
  commit(touched: number[], end: Point): void;
}

interface Stroke {
  pointer: number;
  /** On the screen. */
  start: Point;
  last: Point;
  isDrag: boolean;
  touched: number[];
}

export class Pen {
  #stroke: Stroke | null = null;

  down(event: PointerEvent, paper: Paper): void {
    if (event.pointerType === "touch") hasTouch.value = true;
    if (!event.isPrimary || event.button !== 0) {
      this.cancel(paper);
      return;
    }
    const [pointer, last] = [event.pointerId, paper.locate(event)];
    (event.currentTarget as Element).setPointerCapture(pointer);
    this.#stroke = {
      pointer,
      start: [event.clientX, event.clientY],
      last,
      isDrag: false,
      touched: [],
    };
  }

  move(event: PointerEvent, paper: Paper): void {
    const stroke = this.#stroke;
    if (stroke?.pointer !== event.pointerId) return;
    stroke.isDrag ||= distance(stroke.start, [event.clientX, event.clientY]) > SLIP;
    if (!stroke.isDrag) return;
    if (event.pointerType === "touch" && !fingerDraws.value) {
      this.cancel(paper);
      return;
    }
    const [[x, y], end] = [stroke.last, paper.locate(event)];
    const strides = Math.ceil(distance(stroke.last, end) / STRIDE) + 1;
    for (let stride = 0; stride <= strides; stride++) {
      const share = stride / strides;
      const item = paper.touch([x + (end[0] - x) * share, y + (end[1] - y) * share], false);
      if (item !== undefined && !stroke.touched.includes(item)) stroke.touched.push(item);
    }
    stroke.last = end;
    paper.preview([...stroke.touched]);
  }

  up(event: PointerEvent, paper: Paper): void {
    const stroke = this.#stroke;
    if (stroke?.pointer !== event.pointerId) return;
    this.cancel(paper);
    const tapped = stroke.isDrag ? undefined : paper.touch(stroke.last, true);
    const touched = tapped === undefined ? stroke.touched : [tapped];
    if (touched.length > 0) paper.commit(touched, stroke.last);
  }

  cancel(paper: Paper): void {
    if (this.#stroke) paper.preview([]);
    this.#stroke = null;
  }
}
