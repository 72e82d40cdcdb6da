import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { DIST, PHONE, drag, see, square, visit } from "./support.js";

const click = (page, name) => page.getByRole("button", { name, exact: true }).click();
const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();

async function paste(page, text) {
  await page.locator("#as-text").evaluate((details) => (details.open = true));
  await page.locator("#text").fill(text);
  await click(page, "Use this board");
}

test("the download is under 1 MB, compressed", () => {
  const files = readdirSync(DIST, { recursive: true, withFileTypes: true }).filter((it) =>
    it.isFile(),
  );
  const sizes = files.map(
    (file) => gzipSync(readFileSync(path.join(file.parentPath, file.name))).length,
  );
  assert.ok(sizes.reduce((a, b) => a + b) < 1_000_000);
});

visit("every answer can be paged to, and downloaded", "#split?board=6x8&pieces=4", async (page) => {
  await see(page, "145 distinct answers");
  const pictures = new Set();
  for (let turn = 1; turn <= 13; turn++) {
    await see(page, new RegExp(`^No. ${Math.min(145, 12 * turn)}$`));
    (
      await page.locator(".answers svg").evaluateAll((all) => all.map((svg) => svg.innerHTML))
    ).forEach((svg) => pictures.add(svg));
    if (turn < 13) await click(page, "Next");
  }
  assert.equal(pictures.size, 145);
  await page.reload();
  await see(page, "Page 13 of 13");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download SVG" }).click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /^<svg[^]*<\/svg>\s*$/);
});

visit(
  "a drawn board is solved, and survives a reload",
  "#split?board=4x4&pieces=4",
  async (page) => {
    await see(page, "6 distinct answers");
    await drag(page, [1, 3], [1, 4], [2, 4], [2, 3]);
    await see(page, /^1 distinct answer$/);
    await choose(page, "P");
    await square(page, 1, 1).click();
    await see(page, "No answer");
    for (const key of [
      "ArrowDown",
      "ArrowDown",
      "P",
      "ArrowRight",
      "P",
      "ArrowRight",
      "ArrowRight",
      "P",
    ])
      await page.keyboard.press(key);
    await see(page, /^1 distinct answer$/);
    await page.reload();
    await see(page, /^1 distinct answer$/);
    assert.equal(
      await page.locator("#text").inputValue(),
      "// boardcut: board\nP#..\n##..\nPP#P\n####",
    );
  },
);

visit("pasted boards and puzzles are read", "#split?pieces=4", async (page) => {
  await paste(page, "My shape\r\n1\t1\t0\t0\r\n1\t1\t0\t0\r\n1\t1\t1\t1\r\n1\t1\t1\t1\r\n");
  await see(page, /^1 distinct answer$/);
  await paste(page, "board 2x10\n\npiece domino x*\n##\n");
  await see(page, "89 if rotations and reflections count as different");
  await paste(page, "board 2x2\n\npiece A\n#.#\n");
  await see(page, /^Line \d/);
});

visit("pentominoes are packed", "#pack?board=3x20&set=pentominoes", async (page) => {
  await see(page, "2 distinct answers");
  await choose(page, "Split");
  await page.waitForURL(/#split/);
  await page.goBack();
  await see(page, "2 distinct answers");
});

visit(
  "counts are exact, and can be browsed",
  "#count?family=quarters&size=20",
  async (page, go) => {
    const published = readFileSync(
      path.join(DIST, "../../crates/boardcut-cli/tests/published/A006067.txt"),
      "utf8",
    );
    await see(page, new RegExp(`^${/^20 (\d+)/m.exec(published)[1]}$`));
    await see(page, /^No. 12$/);
    await go("#count?family=halves&size=10&index=1000000");
    await see(page, /^No. 1000000$/);
    await click(page, "Next");
    await see(page, /^No. 1000001$/);
    await click(page, "At random");
    await page.locator(".answers li").nth(11).waitFor();
    await go("#count?family=halves&size=6&index=256");
    await see(page, "run from 1 to 255");
  },
);

visit(
  "a long job can be stopped, and a large one gets its command",
  "#split?board=12x12&pieces=4",
  async (page, go) => {
    await see(page, "At least");
    await click(page, "Stop");
    await see(page, "boardcut split 12x12 --pieces 4");
    await go("#count?family=halves&size=30");
    await see(page, "boardcut count halves 30");
    await go("#split?board=150x150&pieces=2");
    await see(page, "boardcut split 150x150 --pieces 2");
    await go("#split?board=4x4&pieces=2");
    await see(page, "6 distinct answers");
  },
);

visit("a damaged address gets a message, and stays text", "", async (page, go) => {
  const markup = "<img src=x onerror=alert(1)>";
  for (const [hash, message] of [
    [`#${encodeURIComponent(markup)}`, "no view"],
    [`#split?pieces=${markup}`, markup],
    ["#split?board=6x8&peices=2", "peices"],
    ["#split?board=0x3", /at least|0x3/],
    ["#split?board=", /no board|empty/i],
    [`#pack?set=${markup}`, markup],
    ["#count?family=constructor", "one of halves"],
    ["#count?family=quarters&size=4x6", "square board"],
    ["#count?index=-1", "whole number"],
    ["#play?puzzle=292", "no puzzle 292"],
    ["#play?colours=AB%", "36 letters"],
    ["#play?board=5x5&pieces=4", "no answer"],
  ]) {
    await go(hash);
    await page.getByRole("alert").filter({ hasText: message }).waitFor();
  }
  await go(`#pack?set=&board=${encodeURIComponent("board 1x2\n\npiece <script>x</script>\n##\n")}`);
  await see(page, /^1 distinct answer$/);
  assert.equal(await page.locator("main img, main script").count(), 0);
});

visit(
  "a puzzle is played with mouse and keyboard",
  "#play?board=AA%0A%23%23&pieces=2",
  async (page) => {
    await click(page, "Check");
    await see(page, "Colour 4 more squares");
    await drag(page, [1, 1], [1, 2]);
    await choose(page, "B");
    await drag(page, [2, 1], [2, 2]);
    await see(page, /holds 2 of the 2 marks A/);
    assert.ok((await page.locator(".fault").count()) > 0);
    for (const key of ["Shift+ArrowUp", "ArrowLeft", "ArrowDown", "1"])
      await page.keyboard.press(key);
    await see(page, "Solved!");
    await page.reload();
    await see(page, "Solved!");
  },
);

visit("hints lead to the answer of each of Dudeney's puzzles", "", async (page, go) => {
  for (const [number, pieces] of [
    [288, 2],
    [289, 4],
    [290, 2],
    [291, 4],
    [293, 18],
    [294, 14],
  ]) {
    // Each piece takes a letter that its neighbours lack.
    const letters = [];
    for (let shown = 1; shown <= pieces; shown++) {
      await go(`#play?puzzle=${number}&shown=${shown}`);
      await see(page, `No. ${number}`);
      const read = () =>
        page
          .locator("#play-board [role=gridcell]")
          .evaluateAll((all) => all.map((it) => it.className));
      let squares;
      do squares = await read();
      while (!squares.some((name, at) => name.includes("hinted") && !letters[at]));
      const side = Math.sqrt(squares.length);
      const fresh = [...squares.keys()].filter(
        (at) => squares[at].includes("hinted") && !letters[at],
      );
      const near = fresh
        .flatMap((at) => [at - 1, at + 1, at - side, at + side])
        .map((at) => letters[at]);
      const letter =
        pieces > 8 ? [..."ABCDEFGH"].find((it) => !near.includes(it)) : "ABCD"[shown - 1];
      fresh.forEach((at) => (letters[at] = letter));
    }
    await go(`#play?puzzle=${number}&colours=${letters.join("")}`);
    await see(page, "Solved!");
  }
});

visit(
  "a new puzzle is designed and touched on a phone",
  "#play",
  async (page, go) => {
    await click(page, "Design it");
    await see(page, "4 pieces alike");
    await square(page, 2, 3).tap();
    await page.waitForURL(/colours=-{8}A-{27}$/);
    await click(page, "Hint: a cut");
    assert.match(await page.locator("#play-board .hint").getAttribute("d"), /^M/);
    await go(`#split?pieces=4&board=${/board=([^&]*)/.exec(page.url())[1]}`);
    await see(page, /^1 distinct answer$/);
    for (const hash of ["#count?family=quarters&size=20", "#pack", "#play?puzzle=294"]) {
      await go(hash);
      await page.locator("section:not([hidden]) svg[role=img]").first().waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, hash);
    }
  },
  PHONE,
);
