// Serves web/dist from a subfolder on loopback, and opens it in Chromium.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

export const DIST = path.join(import.meta.dirname, "../dist");
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).map((folder) =>
    path.join(folder, "chromium"),
  );
  return (
    process.env.CHROMIUM ??
    onPath.find(existsSync) ??
    assert.fail("install chromium, or set CHROMIUM")
  );
}

export async function launch() {
  const server = createServer((request, response) => {
    const file = path.join(
      DIST,
      new URL(request.url, "http://host").pathname
        .replace(/^\/sub/, "")
        .replace(/\/$/, "/index.html"),
    );
    readFile(file).then(
      (bytes) => response.writeHead(200, { "content-type": TYPES[path.extname(file)] }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const site = `http://127.0.0.1:${server.address().port}/sub/`;
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  return { site, browser, close: () => browser.close().then(() => server.close()) };
}

let launched;

/** A test on a fresh page. It fails on any error in the page, or any request to another site. */
export function visit(name, hash, body, device = DESKTOP) {
  if (!launched) {
    launched = launch();
    after(async () => (await launched).close());
  }
  test(name, async () => {
    const { site, browser } = await launched;
    const context = await browser.newContext(device);
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) => request.url().startsWith(site) || faults.push(request.url()),
    );
    try {
      await page.goto(site + hash);
      await body(page, (hash) => page.goto(site + hash));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits until some visible text matches. */
export function see(page, text) {
  return page.getByText(text).filter({ visible: true }).first().waitFor();
}

export function square(page, row, column) {
  return page.getByRole("gridcell", { name: `Row ${row}, column ${column}:` });
}

export async function drag(page, ...squares) {
  for (const [place, [row, column]] of squares.entries()) {
    await square(page, row, column).hover();
    if (place === 0) await page.mouse.down();
  }
  await page.mouse.up();
}
