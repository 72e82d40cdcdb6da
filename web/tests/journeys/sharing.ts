import assert from "node:assert/strict";

import { journey } from "../support.js";

const SUMS = "Equal sums of the numbers in each piece";

journey(
  "pieces of any shape, equal sums and the table by shape",
  "#split?board=4x6&by-shape=yes",
  async (user) => {
    await user.see(/^15 ways, with 8 shapes of piece$[^]*Shape 1: 4 ways/m);
    await user.paste(
      "// boardcut: any-shape, sums, 2 pieces\n18  8  7 13\n16  7  4 13\n11 11 12  4",
    );
    await user.see(/add up to the same[^]*^1 way$/m);
    assert.doesNotMatch(await user.text(), /Play this board|Design a puzzle/);

    // Drawing takes the header away, and the ticks keep its rules.
    await user.click("Numbers");
    await user.drag([1, 1]);
    await user.see("No answer");
    await user.press("1", "8");
    await user.reload(/%0A18.*pieces=2&any-shape=yes&sums=yes$/);
    await user.click("Print a class sheet");
    await user.see("2 pages");
    await user.seeAddress(/any-shape%2C\+sums/);

    await user.click("Solve", SUMS);
    await user.see("tick “Equal sums”");
    await user.paste("2x3");
    await user.seeWays(2);
    await user.click("Play this board");
    await user.see("same size and shape");
  },
);

journey("given cuts are drawn, kept and rubbed out", "#split?board=4x5&pieces=2", async (user) => {
  await user.click("Cuts");
  await user.drag([1.5, 0.8], [1.5, 2.2]);
  await user.drag([3.45, 2]);
  await user.seeWays(1);
  assert.doesNotMatch(await user.text(), /Play this board/);
  await user.fill("Rows", "2");
  await user.seeAddress(/r2c2%0A/);
  await user.fill("Rows", "4");
  await user.reload(/cuts%3A\+r1c1-r2c1%2C\+r1c2-r2c2%2C\+r3c2-r4c2%0A/);
  await user.click("Cuts");
  await user.drag([3.45, 2]);
  await user.seeAddress(/r2c2%0A/);
  await user.click("Undo");
  await user.seeWays(1);

  // The cuts move with the cells when the first column goes.
  await user.click("Cells");
  await user.drag([1, 1], [4, 1]);
  await user.seeAddress(/cuts%3A\+r1c1-r2c1%2C\+r3c1-r4c1%0A/);

  for (const board of ["hexagon:1", "hexagon:2&grid=hexagon", "2x2&grid=quarter-square"]) {
    await user.go(`#split?pieces=1&board=${board}`);
    await user.seeWays(1);
    await user.click("Cuts");
    await user.page.focus(".board");
    await user.press("ArrowDown", "q", "w", "e", "d");
    await user.see("No answer");
  }
});
