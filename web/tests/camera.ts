// Pictures of boards, drawn in the browser, and the ways of giving one to the page.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import type { Visitor } from "./visitor.js";

/** In pixels. A margin of one cell lies round the board. */
export const PITCH = 40;

export interface Upload {
  name: string;
  type: string;
  bytes: Buffer;
}

/**
 * In `rows`, '#' is a shaded cell, 'o' one with a mark, and '?' a white one with no line
 * above it. `slant` shears the picture, as a camera held to one side would.
 */
export async function drawing(
  { page }: Visitor,
  rows: string[],
  { type = "image/png", slant = 0 } = {},
): Promise<Upload> {
  const url = await page.evaluate(
    (rows, type, slant, pitch) => {
      const canvas = document.createElement("canvas");
      canvas.width = ((rows[0]?.length ?? 0) + 2) * pitch;
      canvas.height = (rows.length + 2) * pitch;
      const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
      pen.fillStyle = "#fff";
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.setTransform(pitch, 0, slant * pitch, pitch, pitch, pitch);
      pen.lineWidth = 0.05;
      for (const [y, row] of rows.entries()) {
        for (const [x, symbol] of row.split("").entries()) {
          if (symbol === ".") continue;
          pen.fillStyle = symbol === "?" ? "#fff" : "#9bc59d";
          pen.fillRect(x, y, 1, 1);
          pen.strokeRect(x, y, 1, 1);
          if (symbol === "?") pen.fillRect(x + 0.03, y - 0.1, 0.94, 0.2);
          pen.fillStyle = "#000";
          pen.beginPath();
          pen.arc(x + 0.5, y + 0.5, 0.22, 0, 2 * Math.PI);
          if (symbol === "o") pen.fill();
        }
      }
      return canvas.toDataURL(type);
    },
    rows,
    type,
    slant,
    PITCH,
  );
  const bytes = Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
  return { name: type.replace("image/", "board."), type, bytes };
}

/** The file lasts until the page shows some words. */
export async function choose(user: Visitor, { name, bytes }: Upload, words: string): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "boardcut-"));
  try {
    writeFileSync(path.join(folder, name), bytes);
    const input = await user.page.waitForSelector("input[type=file]");
    await input?.uploadFile(path.join(folder, name));
    await user.see(words);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Returns whether the page took it. A paste goes to the focus, and may have some text too. */
export function give(
  { page }: Visitor,
  way: "paste" | "drop",
  { name, type, bytes }: Upload,
  text = "",
): Promise<boolean> {
  return page.evaluate(
    (way, name, type, base64, text) => {
      const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
      const data = new DataTransfer();
      data.items.add(new File([bytes], name, { type }));
      if (text) data.setData("text/plain", text);
      // Firefox drops the files that a script gives to the constructor of a ClipboardEvent.
      const event = Object.assign(new Event(way, { bubbles: true, cancelable: true }), {
        [way === "paste" ? "clipboardData" : "dataTransfer"]: data,
      });
      return !document.activeElement?.dispatchEvent(event);
    },
    way,
    name,
    type,
    bytes.toString("base64"),
    text,
  );
}
