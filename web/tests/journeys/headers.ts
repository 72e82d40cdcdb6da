import assert from "node:assert/strict";

import { journey } from "../support.js";

/** Its halves are mirror images. */
const CUP = "#..#\n#..#\n####";
const TURNING = "How pieces may move";

function address(view: string, header: string, board: string): string {
  return `#${view}board=${encodeURIComponent(`// boardcut: ${header}\n${board}`)}`;
}

journey(
  "a header sets the controls of a split, and they override it",
  address("split?", "2 pieces, no-flip", CUP),
  async (user) => {
    await user.see("take 'no-flip' out of the header on line 1, or choose “Pieces may be turned");
    assert.equal(await user.value("Pieces"), "2");
    assert.equal(await user.chosen(TURNING), "Pieces may not be turned over");
    await user.choose(TURNING, "may be turned over");
    await user.reload(/^(?!.*&pieces).*no-flip=no/);
    await user.seeWays(1);

    await user.paste("// boardcut: 2 pieces, no-turn\n###\n###");
    await user.see(/may only slide: [^]*^1 way$/m);
    assert.equal(await user.chosen(TURNING), "Pieces may only slide");
    await user.choose(TURNING, "may not be turned over");
    await user.seeWays(2);
    await user.choose(TURNING, "only slide");
    await user.fill("Pieces", "3");
    await user.reload(/pieces=3&no-turn=yes/);
    await user.see(/into 3 pieces.*may only slide/);

    await user.go(address("split?pieces=2&", "packing, no-flip", CUP));
    await user.see(/^1 way$[^]*is for another kind of puzzle/m);
    assert.equal(await user.chosen(TURNING), "Pieces may be turned over");
  },
);

journey("a header sets the controls of a packing, and they override it", "#split", async (user) => {
  await user.paste("// boardcut: dominoes, trominoes, allow-empty\n###\n###\n###");
  await user.see("No. 1");
  assert.equal(await user.chosen("Pieces to pack"), "dominoes, trominoes");
  assert.ok(await user.isTicked("Cells may stay empty"));
  await user.click("Cells may stay empty");
  await user.reload(/^#pack(?!.*&set).*empty=no/);
  await user.see("No answer");

  await user.paste("// boardcut: most, pentominoes\nboard 3x3\n\npiece domino x*\n##");
  await user.see("to cover 9 cells");
  assert.ok(await user.isTicked("Cover as much as possible"));
  await user.choose("Pieces to pack", "its own pieces");
  await user.see("to cover 8 cells");
  await user.click("Cover as much as possible");
  await user.reload(/set=&most=no/);
  await user.see("No answer");
});

journey(
  "a header's rules go with the board when it is drawn on, played or printed",
  address("split?", "2 pieces, no-flip", "###\n###"),
  async (user) => {
    await user.click("Play this board");
    await user.see(/into 2 pieces.*not turned over/);
    await user.click("Solve", "Design a puzzle on it");
    await user.seeAddress(/^#play\?(?!.*seed).*pieces=2&no-flip=yes/);
    await user.click("Solve");
    await user.drag([1, 1]);
    await user.drag([2, 3]);
    await user.reload(/^#split\?board=[^b]*pieces=2&no-flip=yes$/);
    await user.seeWays(1);

    await user.go(address("print?", "2 pieces, no-flip", CUP));
    await user.see("take 'no-flip' out of the header");
    await user.go(address("play?no-flip=no&", "2 pieces, no-flip", CUP));
    await user.see("Pieces may be turned round, and turned over");
  },
);
