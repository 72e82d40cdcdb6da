// Runs journeys in Chromium and in Firefox, on the one file as a disk or a host gives it.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer, { type Browser, type Viewport } from "puppeteer-core";

import { Visitor } from "./visitor.js";

export const ROOT = path.join(import.meta.dirname, "../..");
export const FILE = path.join(ROOT, "web/dist/boardcut.html");
export const DESKTOP: Viewport = { width: 1280, height: 800 };
export const PHONE: Viewport = { width: 375, height: 667, hasTouch: true };

export type Make = "chromium" | "firefox";

export const BOTH: Make[] = ["chromium", "firefox"];

interface Journey {
  name: string;
  start: string;
  walk: (visitor: Visitor) => Promise<void>;
  screen: Viewport;
  /** The browsers that walk it on every run. With `EVERYWHERE` set, both walk them all. */
  makes: Make[];
  /** Whether the page comes from a host, where its storage is apart from that of other journeys. */
  isHosted: boolean;
}

const journeys: Journey[] = [];

function find(variable: string, ...names: string[]): string {
  const folders = process.env.PATH?.split(path.delimiter) ?? [];
  const files = folders.flatMap((folder) => names.map((name) => path.join(folder, name)));
  const file = process.env[variable] ?? files.find((file) => existsSync(file));
  return file ?? assert.fail(`install ${names.join(" or ")}, or set ${variable}`);
}

export function launch(make: Make): Promise<Browser> {
  if (make === "firefox") {
    // Optimising the library afresh for each journey would take longer than the journeys.
    const extraPrefsFirefox = {
      "javascript.options.wasm_optimizingjit": false,
      "fission.autostart": false,
      "dom.ipc.processPrelaunch.enabled": false,
    };
    const executablePath = find("FIREFOX", "firefox-esr", "firefox");
    return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
  }
  return puppeteer.launch({
    executablePath: find("CHROMIUM", "chromium"),
    args: ["--disable-gpu", "--disable-quic", "--disable-component-update"].concat(
      process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    ),
    // This would turn off the limit on changes of the address.
    ignoreDefaultArgs: ["--disable-ipc-flooding-protection"],
  });
}

/** Serves the page from a subfolder on loopback. */
export async function host(): Promise<{ site: string; asked: string[]; close: () => void }> {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(request.url ?? "");
    response.writeHead(200, { "content-type": "text/html" });
    // Over a real network, the old page runs on for a while after a reload has begun.
    const delay = asked.length > 1 ? 500 : 0;
    setTimeout(() => response.end(readFileSync(path.join(FILE, "../index.html"))), delay);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/sub/`;
  return { site, asked, close: () => server.close().closeAllConnections() };
}

export async function arrive(browser: Browser, screen: Viewport): Promise<Visitor> {
  const page = await browser.newPage();
  await page.setViewport(screen);
  return new Visitor(page, pathToFileURL(FILE).href);
}

export function journey(
  name: string,
  start: string,
  walk: Journey["walk"],
  { screen = DESKTOP, makes = ["chromium"], isHosted = false }: Partial<Journey> = {},
): void {
  journeys.push({ name, start, walk, screen, makes, isHosted });
}

/** Each journey gets a fresh page and empty storage, and fails on any error in it. */
export function walkAll(make: Make): void {
  void describe(make, () => {
    let browser: Promise<Browser> | undefined;
    after(async () => (await browser)?.close());
    for (const { name, start, walk, screen, isHosted } of journeys.filter(
      (it) => process.env.EVERYWHERE ?? it.makes.includes(make),
    )) {
      void test(name, async () => {
        const visitor = await arrive(await (browser ??= launch(make)), screen);
        const faults: string[] = [];
        visitor.page.on("pageerror", (error) => faults.push(String(error)));
        visitor.page.on("console", (message) => {
          if (message.type() === "error") faults.push(message.text());
        });
        const server = isHosted ? await host() : undefined;
        if (server) visitor.site = server.site;
        try {
          await visitor.go(start);
          await walk(visitor);
          assert.deepEqual(faults, []);
        } finally {
          server?.close();
          await visitor.leave();
        }
      });
    }
  });
}
