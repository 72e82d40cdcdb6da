// The pixels of a picture, as it was given or straightened.

import type { Point } from "./perspective.js";

/** More would slow the reading down, and a board that the page takes has no need of them. */
const MOST_PIXELS = 4_000_000;
/** The longer side of a straightened picture, in pixels. */
const STRAIGHT_SIDE = 1100;

let photos = 0;

function blank(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser has no room for the picture");
  return context;
}

function urlOf(pixels: ImageData): string {
  const context = blank(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return context.canvas.toDataURL("image/jpeg", 0.9);
}

/** States are compared as JSON, which holds its number and its size, and none of its pixels. */
export class Photo {
  readonly number = ++photos;
  readonly width: number;
  readonly height: number;
  readonly #pixels: ImageData;
  #url: string | undefined;

  /** A large picture is shrunk, and whatever is transparent lies on white. */
  constructor(bitmap: ImageBitmap) {
    const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (bitmap.width * bitmap.height)));
    this.width = Math.ceil(bitmap.width * scale);
    this.height = Math.ceil(bitmap.height * scale);
    const context = blank(this.width, this.height);
    context.fillStyle = "#fff";
    context.fillRect(0, 0, this.width, this.height);
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, 0, 0, this.width, this.height);
    this.#pixels = context.getImageData(0, 0, this.width, this.height);
  }

  get bytes(): Uint8ClampedArray {
    return this.#pixels.data;
  }

  get url(): string {
    return (this.#url ??= urlOf(this.#pixels));
  }

  /** The URL of a rectangle of some size, each point of which `locate` finds in this picture. */
  straightened([across, down]: Point, locate: (x: number, y: number) => Point): string {
    const scale = STRAIGHT_SIDE / Math.max(across, down);
    const straight = new ImageData(Math.ceil(across * scale), Math.ceil(down * scale));
    const { width, height, data } = straight;
    data.fill(255);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const point = locate(((x + 0.5) * across) / width, ((y + 0.5) * down) / height);
        this.#sample(point[0] - 0.5, point[1] - 0.5, data, 4 * (y * width + x));
      }
    }
    return urlOf(straight);
  }

  /** Writes the blend of the four pixels round a point, unless that is off the picture. */
  #sample(x: number, y: number, target: Uint8ClampedArray, place: number): void {
    const { width, height, bytes } = this;
    if (!(x >= 0 && y >= 0 && x < width - 1 && y < height - 1)) return;
    const first = 4 * (Math.floor(y) * width + Math.floor(x));
    const [right, down] = [x - Math.floor(x), y - Math.floor(y)];
    for (let channel = 0; channel < 3; channel++) {
      const above = first + channel;
      const below = above + 4 * width;
      const top = (bytes[above] ?? 0) * (1 - right) + (bytes[above + 4] ?? 0) * right;
      const bottom = (bytes[below] ?? 0) * (1 - right) + (bytes[below + 4] ?? 0) * right;
      target[place + channel] = top * (1 - down) + bottom * down;
    }
  }
}
