import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PHONE, ROOT, journey } from "../support.js";

const L = "##..\n##..\n####\n####";

function puzzle(name: string): string {
  return readFileSync(`${ROOT}/puzzles/${name}.txt`, "utf8");
}

journey("pasted text waits while the settings change", "#split", async (user) => {
  await user.draft(L);
  await user.fill("Pieces", "2");
  await user.choose("How pieces may move", "may not be turned over");
  await user.click("Pack", "Split", "Explore", "Solve");
  assert.equal(await user.value("The board as text"), L);
  await user.choose("How pieces may move", "may be turned over");
  await user.click("Use this board");
  await user.see(/into (2|two) pieces of/);
  await user.seeBoard("ccnn ccnn cccc cccc");
  await user.click("Clear text", "Undo");
  assert.equal(await user.value("The board as text"), L);
});

journey("no setting leaks into the next paste", "#split?board=4x4", async (user) => {
  await user.click("Mark P");
  await user.drag([1, 1]);
  await user.paste(L);
  await user.seeBoard("ccnn ccnn cccc cccc");
  await user.seeWays(1);
  await user.go("#split?board=P.%0A..&blank=cell");
  await user.paste("My shape\r\n1\t1\t0\t0\r\n1\t1\t0\t0\r\n1\t1\t1\t1\r\n1\t1\t1\t1\r\n");
  await user.seeBoard("ccnn ccnn cccc cccc");

  await user.paste("// boardcut: congruent, 2 pieces, no-flip\n###\n###");
  await user.see(/into (2|two) pieces of.*not turned over/);
  await user.click("Pack");
  await user.choose("Pieces to pack", "tetrominoes");
  await user.paste("board 2x4\n\npiece domino x4\n##\n");
  await user.seeWays(4);
  for (const name of ["pentomino-chessboard", "y-pentomino"]) {
    await user.choose("Pieces to pack", "pentominoes");
    await user.paste(puzzle(name));
    await user.see("No. 1");
    assert.doesNotMatch(await user.text(), /already a piece/);
  }
  await user.paste("board 2x2\n\npiece A\n#.#\n");
  await user.see(/^Line \d/m);
});

journey("a packing puzzle can be split, and packed again", "#split", async (user) => {
  await user.paste("board 4x4\n\npiece domino x8\n##\n");
  await user.seeWays(9);
  await user.click("Split");
  await user.reload(/^#split.*bare=yes/);
  await user.seeWays(6);
  await user.click("Pack");
  await user.seeWays(9);
});

journey(
  "a paste shows its result, and messages name the page's controls",
  "#split",
  async (user) => {
    await user.paste(L);
    await user.seeWays(1);
    await user.seeOnScreen(".answers img");
    assert.equal(await user.focus(), "The result");
    await user.paste("#0\n##");
    await user.see("choose “A blank is no cell”");
    await user.seeOnScreen("[role=alert]");
    await user.choose("A blank is", "no cell");
    await user.click("Use this board");
    await user.seeBoard("cn cc");
    await user.paste("// boardcut: congruent, 4 pieces, no-turn\n####\n####\n####\n####");
    await user.seeWays(2);
    await user.see("may only slide: they may not be turned at all");
    await user.go("#pack?board=3x7&set=tetrominoes");
    await user.see("tick “Cells may stay empty”");
    await user.click("Cells may stay empty");
    await user.seeWays(13);
  },
  { screen: PHONE },
);

journey("calendars, and the densest packing", "#pack", async (user) => {
  await user.choose("Start from an example", "calendar");
  await user.fill("Leave empty", "Oct,5");
  await user.see("No. 1: Oct,5");
  await user.drag([3, 6]);
  await user.see("No. 1: Oct,6");
  await user.seeWays(7);
  await user.fill("Leave empty", "Oct,1..31");
  await user.click("Count the ways for each choice");
  await user.see("Hardest: Oct,6, with 7 ways");

  await user.go("#pack?board=4x4&set=pentominoes");
  await user.see("No answer");
  await user.click("Cover as much as possible");
  await user.see(/\d+ ways to cover 15 cells/);
  await user.see("No packing covers more.");
  await user.paste("2x4");
  await user.see("No answer");
  await user.go("#pack?board=6x9&most=yes");
  await user.see("157,783,515 ways to cover 50 cells");
});
