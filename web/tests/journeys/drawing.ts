import assert from "node:assert/strict";

import { BOTH, PHONE, journey } from "../support.js";

const L = "ccnn ccnn cccc cccc";

journey(
  "a drawn board can be undone, redone and reloaded",
  "#split?board=4x4&pieces=4",
  async (user) => {
    await user.seeWays(6);
    await user.drag([1, 3], [1, 4], [2, 4], [2, 3]);
    await user.seeWays(1);
    await user.click("Mark P");
    await user.drag([1, 1]);
    await user.see("No answer");
    await user.press(
      "ArrowDown",
      "ArrowDown",
      "P",
      "ArrowRight",
      "P",
      "ArrowRight",
      "ArrowRight",
      "P",
    );
    await user.seeWays(1);
    await user.press("Control+z", "Control+z", "Control+z", "Control+z");
    await user.seeBoard(L);
    await user.click("Undo");
    await user.seeWays(6);
    await user.click("Redo", "Redo", "Redo");
    await user.press("Control+Shift+z", "Control+y");
    await user.click("Clear");
    await user.see("The board is empty");
    await user.click("Undo");
    await user.reload(/PP%23P/);
    await user.seeBoard("mcnn ccnn mmcm cccc");
  },
);

journey(
  "shrinking the board, or dragging off it, loses nothing",
  "#split?board=4x4",
  async (user) => {
    await user.drag([1, 3], [1, 7], [4, 7], [4, 6]);
    await user.seeBoard("ccnn cccc cccc cccc");
    await user.drag([4, 1]);
    await user.fill("Rows", "2");
    await user.seeBoard("ccnn cccc");
    await user.drag([2, 3], [2, 4]);
    await user.fill("Rows", "5");
    await user.seeBoard("ccnn ccnn cccc nccc nnnn");

    // Leaving the field resizes the board, in the middle of the click.
    const controls = ["Pack", "Undo", "Cells", "Show turned and mirrored copies too"];
    const before = await user.places(...controls);
    await (await user.control("Columns")).focus();
    await user.press("Control+a", "1", "0");
    await (await user.control("Mark Q")).click();
    assert.equal(await user.places(...controls), before);
    await user.drag([1, 1]);
    await user.press("ArrowRight", "A");
    await user.click("Mark A");
    await user.drag([1, 2]);
    await user.drag([2, 1]);
    await user.click("Another mark");
    await user.drag([3, 1]);
    await user.seeBoard("mcn+ mcn+ mcccn+ ncccn+ n+");

    await user.choose("Grid", "triangles");
    await user.click("Clear");
    await user.reload(/board=&grid=triangle/);
    assert.equal(await user.chosen("Grid"), "On triangles");
  },
);

journey(
  "a swipe or a pinch draws nothing, and a tap does",
  "#split?board=4x4",
  async (user) => {
    await user.seeWays(6);
    const bottom = await user.page.$eval(".board", (it) => it.getBoundingClientRect().bottom);
    const button = await user.control("6 ways ↓");
    assert.ok(bottom <= (await button.evaluate((it) => it.getBoundingClientRect().top)));
    await user.touch([
      [4, 1],
      [3, 1],
      [2, 1],
    ]);
    await user.touch([
      [2, 1],
      [2, 2],
      [2, 3],
    ]);
    await user.touch([[1, 3]]);
    await user.seeBoard("ccnc cccc cccc cccc");
    await user.click("Drag to draw, not to scroll");
    await user.touch([
      [1, 4],
      [2, 4],
      [2, 3],
    ]);
    await user.seeBoard(L);
    await user.click("1 way ↓");
    await user.seeOnScreen(".answers img");
    await user.touch(
      [
        [3, 2],
        [3, 1],
      ],
      [
        [3, 3],
        [3, 4],
      ],
    );
    await user.seeWays(1);
    assert.equal(await user.board(), L);
  },
  { screen: PHONE, makes: BOTH },
);

journey("triangles and hexagons are drawn, solved and played", "#split", async (user) => {
  // An arrow on the closed menu opens it, and replaces nothing.
  await (await user.control("Start from an example")).focus();
  await user.press("ArrowDown", "Escape");
  assert.ok(await user.isOff("Undo"));
  await user.choose("Start from an example", "One tree");
  await user.choose("Grid", "hexagons");
  assert.equal(await user.value("Pieces"), "4");

  await user.choose("Start from an example", "sphinx");
  await user.seeWays(1);
  await user.click("Play this board");
  for (let piece = 0; piece < 3; piece++) await user.click("Show a piece");
  await user.see("All is shown.");

  await user.go("#split?board=hexagon:2&grid=hexagon&pieces=3");
  await user.see("No answer");
  await user.drag([2, 4]);
  await user.reload(/grid%3A\+hexagon/);
  await user.seeBoard("n?ccn? cnc n?ccn?");
  await user.seeWays(1);

  await user.go("#split?board=triangle:2&pieces=4");
  await user.seeWays(1);
  await user.go("#count");
  await user.choose("Board", "Hexagon");
  await user.choose("Pieces", "thirds");
  await user.see("a hexagon of triangles, 3 to a side");
  await user.see("No. 12");
});
