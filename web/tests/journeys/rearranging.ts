import assert from "node:assert/strict";

import { journey } from "../support.js";

const TARGET = "The shape to make";

journey(
  "a board is rearranged into its square, or any target",
  "#split?board=4x9&pieces=4",
  async (user) => {
    await user.click("Rearrange");
    await user.see(/^2 pieces$[^]*it is proved[^]*^1 way$/m);
    await user.click("3x12", "Congruent: the pieces must all be alike");
    await user.reload(/^#rearrange\?board=4x9&target=3x12&congruent=yes$/);
    await user.see(/all of the same size and shape[^]*^2 pieces$/m);

    await user.write(TARGET, "5 x 5");
    await user.see("The areas differ");
    await user.paste("// boardcut: rearrangement, 2 pieces, no-turn\n####");
    await user.write(TARGET, "##.\n.##");
    await user.see(/The target has 4 cells[^]*into 2 pieces, and fit.*only slide/);
    await user.seeWays(1);
    await user.click("Swap with the board");
    await user.seeBoard("ccn ncc");
    await user.seeWays(1);
    assert.equal(await user.value("Pieces"), "2");
    await user.click("Undo");
    await user.fill("Pieces", "");
    await user.see(/as few pieces as you can.*only slide[^]*^2 pieces$/m);
  },
);

journey(
  "a search that is stopped keeps its best so far",
  "#rearrange?board=19x23&target=1x437",
  async (user) => {
    await user.see("pieces so far");
    await user.click("Stop");
    await user.see(/unproved that this is the fewest[^]*The best so far, unproved: /);
    await user.click("The command line is faster");
    await user.see("boardcut rearrange 19x23 1x437");
  },
);
