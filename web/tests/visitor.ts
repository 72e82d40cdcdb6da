// What a person can do with the page, and see on it.

import assert from "node:assert/strict";

import axe from "axe-core";
import type { ElementHandle, KeyInput, Page } from "puppeteer-core";

import { grouped } from "../src/words.js";

/** A row and a column, from 1. On squares, halves are the lines between. */
export type Place = [number, number];

/** Generous, since the machine may be busy. Nothing is timed. */
const PATIENCE_MS = 90_000;

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, 40));
}

export class Visitor {
  constructor(
    readonly page: Page,
    public site: string,
  ) {
    page.setDefaultTimeout(PATIENCE_MS);
  }

  /** Types an address. */
  async go(hash: string): Promise<void> {
    if (!this.page.url().startsWith(this.site)) {
      await this.page.goto(this.site + hash);
      await this.page.waitForSelector("main");
      return;
    }
    await this.page.evaluate(async (hash) => {
      const old = location.href;
      location.hash = hash;
      if (location.href === old) return;
      await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
    }, hash);
  }

  /** Closes the page, and leaves nothing stored for the next visitor. */
  async leave(): Promise<void> {
    const forget = "Storage.prototype.setItem = () => {}; try { localStorage.clear() } catch {}";
    await this.page.evaluate(forget);
    await this.page.close();
  }

  /** Loads the page afresh, once the address has caught up if one is given. */
  async reload(address?: RegExp): Promise<void> {
    if (address) await this.seeAddress(address);
    await this.page.reload();
    await this.page.waitForSelector("main");
  }

  async until(look: () => Promise<string>, wanted: string | RegExp): Promise<void> {
    for (const end = Date.now() + PATIENCE_MS; ;) {
      const found = await look();
      if (typeof wanted === "string" ? found.includes(wanted) : wanted.test(found)) return;
      assert.ok(Date.now() < end, `${String(wanted)} is not in:\n${found.slice(0, 3000)}`);
      await pause();
    }
  }

  text(): Promise<string> {
    return this.page.evaluate(() => document.body.innerText);
  }

  see(wanted: string | RegExp): Promise<void> {
    return this.until(() => this.text(), wanted);
  }

  seeWays(ways: number | string): Promise<void> {
    return this.see(new RegExp(`^${grouped(ways)} ways?$`, "m"));
  }

  seeAddress(wanted: RegExp): Promise<void> {
    return this.until(() => this.page.evaluate(() => location.hash), wanted);
  }

  /** Waits until the whole of an element is within the window. */
  seeOnScreen(selector: string): Promise<void> {
    const where = (selector: string): string => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box?.height && box.top >= -1 && box.bottom <= innerHeight + 1
        ? "yes"
        : JSON.stringify([box]);
    };
    return this.until(() => this.page.evaluate(where, selector), "yes");
  }

  /** Where some controls are on the page. */
  async places(...names: string[]): Promise<string> {
    const where = (it: Element): string => {
      const { x, y } = it.getBoundingClientRect();
      return String([Math.round(x + scrollX), Math.round(y + scrollY)]);
    };
    const controls = await Promise.all(names.map((name) => this.control(name)));
    return (await Promise.all(controls.map((it) => it.evaluate(where)))).join(" ");
  }

  focus(): Promise<string | undefined> {
    return this.page.evaluate(() => {
      const element = document.activeElement;
      return element?.ariaLabel ?? element?.textContent.slice(0, 40);
    });
  }

  /** A button, a link, a choice or a field, by its name. */
  async control(name: string): Promise<ElementHandle<HTMLElement>> {
    const find = (name: string): HTMLElement | undefined =>
      [
        ...document.querySelectorAll<HTMLElement>(
          "button, a, summary, label, input, select, textarea",
        ),
      ].find((it) => (it.ariaLabel ?? it.textContent.trim()) === name && it.checkVisibility());
    for (const end = Date.now() + PATIENCE_MS; ;) {
      const control = (await this.page.evaluateHandle(find, name)).asElement();
      if (control) return control as ElementHandle<HTMLElement>;
      if (Date.now() > end) assert.fail(`“${name}” is not in:\n${await this.text()}`);
      await pause();
    }
  }

  /** Results that are still arriving may move a control from under the mouse. */
  async click(...names: string[]): Promise<void> {
    for (const name of names) {
      await this.until(async () => {
        const control = await this.control(name);
        // Puppeteer's own click waits for a frame and makes many more calls, so it is slower.
        const [x = 0, y = 0] = await control.evaluate((it) => {
          it.dataset.hit = "no";
          it.addEventListener("click", () => (it.dataset.hit = "yes"), { once: true });
          const { top, bottom } = it.getBoundingClientRect();
          if (top < 0 || bottom > innerHeight) it.scrollIntoView({ block: "center" });
          const [{ x, y, width, height } = new DOMRect()] = it.getClientRects();
          return [x + width / 2, y + height / 2].map(Math.round);
        });
        await this.page.mouse.click(x, y);
        return control.evaluate((it) => it.dataset.hit ?? "");
      }, "yes");
    }
  }

  async value(name: string): Promise<string> {
    return (await this.control(name)).evaluate((it) => (it as HTMLInputElement).value);
  }

  async chosen(name: string): Promise<string | undefined> {
    const menu = await this.control(name);
    return menu.evaluate((it) => (it as HTMLSelectElement).selectedOptions[0]?.text);
  }

  async isTicked(name: string): Promise<boolean | undefined> {
    return (await this.control(name)).evaluate((it) => it.querySelector("input")?.checked);
  }

  async isOff(name: string): Promise<boolean> {
    return (await this.control(name)).evaluate((it) => it.ariaDisabled === "true");
  }

  async choose(name: string, text: string): Promise<void> {
    const menu = (await this.control(name)) as ElementHandle<HTMLSelectElement>;
    const options = await menu.evaluate((it) => [...it.options].map((option) => option.text));
    const place = options.findIndex((option) => option.includes(text));
    assert.ok(place >= 0, `${text} is not among ${options.join(", ")}`);
    await menu.select(String(place));
  }

  async fill(name: string, text: string): Promise<void> {
    await (
      await this.control(name)
    ).evaluate((it) => {
      it.focus();
      (it as HTMLInputElement).select();
    });
    await (text ? this.page.keyboard.type(text) : this.press("Delete"));
    await this.press("Enter");
  }

  /** Puts text into a box, as a paste does. */
  async write(name: string, text: string): Promise<void> {
    await (
      await this.control(name)
    ).evaluate((it, text) => {
      const box = it.querySelector("textarea") ?? (it as HTMLTextAreaElement);
      box.value = text;
      box.dispatchEvent(new InputEvent("input", { bubbles: true }));
    }, text);
  }

  /** Pastes a board, and does not use it yet. */
  async draft(text: string): Promise<void> {
    if (!(await this.text()).includes("Use this board")) await this.click("Type or paste a board");
    await this.write("The board as text", text);
  }

  async paste(text: string): Promise<void> {
    await this.draft(text);
    await this.click("Use this board");
  }

  /** Keys such as "a" or "Control+z". */
  async press(...chords: string[]): Promise<void> {
    for (const chord of chords) {
      const keys = chord.split("+") as KeyInput[];
      for (const key of keys) await this.page.keyboard.down(key);
      for (const key of keys.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** Where some places of the board are on the screen. The first must be in or beside a cell. */
  async points(...places: Place[]): Promise<[number, number][]> {
    await this.page.waitForSelector(".board");
    return this.page.evaluate((places) => {
      document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
      const [row = 1, column = 1] = places[0]?.map((it) => Math.max(1, Math.floor(it))) ?? [];
      const cell = document.querySelector(`[aria-label^="Row ${row}, column ${column}:"]`);
      const { x, y, width, height } = cell?.getBoundingClientRect() ?? new DOMRect();
      return places.map(([r, c]): [number, number] => [
        Math.round(x + (c - column + 0.5) * width),
        Math.round(y + (r - row + 0.5) * height),
      ]);
    }, places);
  }

  /** With one place, it is a click. */
  async drag(...places: Place[]): Promise<void> {
    for (const [step, point] of (await this.points(...places)).entries()) {
      await this.page.mouse.move(...point);
      if (step === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Each finger goes along its own places. */
  async touch(...fingers: Place[][]): Promise<void> {
    const held = [];
    for (const places of fingers) {
      const [[x, y] = [0, 0], ...rest] = await this.points(...places);
      held.push({ finger: await this.page.touchscreen.touchStart(x, y), rest });
    }
    for (const { finger, rest } of held) for (const point of rest) await finger.move(...point);
    for (const { finger } of held) await finger.end();
  }

  /** The board, as a screen reader has it: the first letter of each cell's description. */
  board(): Promise<string> {
    return this.page.evaluate(() =>
      [...document.querySelectorAll("[role=row]")]
        .map((row) =>
          [...row.children].map((cell) => cell.ariaLabel?.split(": ")[1]?.charAt(0)).join(""),
        )
        .join(" "),
    );
  }

  seeBoard(wanted: string): Promise<void> {
    return this.until(() => this.board(), new RegExp(`^${wanted}$`));
  }

  pictures(selector = ".answers img"): Promise<string[]> {
    return this.page.$$eval(selector, (all) => all.map((it) => (it as HTMLImageElement).src));
  }

  /** Nothing breaks a rule of accessibility, or is wider than the window. */
  async audit(): Promise<void> {
    if (!(await this.page.evaluate(() => "axe" in window))) await this.page.evaluate(axe.source);
    const faults = await this.page.evaluate(async () => {
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
      const isWide = document.documentElement.scrollWidth > innerWidth;
      return violations
        .map(({ id, nodes }) => `${id}: ${nodes[0]?.html.slice(0, 200) ?? ""}`)
        .concat(isWide ? ["too wide"] : []);
    });
    assert.deepEqual(faults, []);
  }
}
