import assert from "node:assert/strict";

import { journey } from "../support.js";

/** The first release wrote these addresses, and showed these results. Never change them. */
const RELEASED: [string, string | RegExp, string?][] = [
  [
    "#split?board=%23%23..%0A%23%23..%0A%23%23%23%23%0A%23%23%23%23&blank=hole",
    /^1 way$/m,
    "ccnn ccnn cccc cccc",
  ],
  [
    "#split?board=%2F%2F+boardcut%3A+board%0AP%23..%0A%23%23..%0APP%23P%0A%23%23%23%23&blank=hole",
    /^1 way$/m,
    "mcnn ccnn mmcm cccc",
  ],
  ["#split?board=6x8&fixed=yes&pieces=4&no-flip=yes&page=2", "13 to 24 of 147"],
  ["#pack?board=board+2x10%0A%0Apiece+domino+x*%0A%23%23%0A&set=", /^51 ways$/m],
  ["#pack?board=3x20&set=pentominoes", /^2 ways$/m],
  ["#pack?board=3x7&set=tetrominoes&empty=yes", /^13 ways$/m],
  ["#count?family=quarters&size=6&index=13", "13 to 24 of 37"],
  ["#count?family=quarters&size=6&seed=338012", /No\. 21\s+SVG\s+No\. 31/],
  [
    "#play?cuts=2&shown=1&colours=A----------------------------------C",
    "Lions and Crowns",
    "yn{5}( n{6}){4} n{5}o",
  ],
  [
    "#play?board=%23%23P%23P%23%0A%23%23%23QQ%23%0A%23%23%23%23P%23%0A%23Q%23P%23%23%0A%23%23%23%23%23%23%0A%23Q%23%23%23%23&pieces=4&colours=-A----------------------------------",
    "Cut the board along its lines",
    "nyn{4}( n{6}){5}",
  ],
  ["#play?puzzle=289&colours=AABBBBAABCBBABBCCCAAADDCDDADCCDDDDCC", "Solved!"],
  ["#split?board=board+2x10%0A%0Apiece+domino+x*%0A%23%23%0A", /^51 ways$/m],
  ["#play?board=6x6&pieces=4&seed=621765", "Cut the board along its lines"],
];

journey("released addresses show what they did", "", async (user) => {
  for (const [address, result, board] of RELEASED) {
    await user.go(address);
    await user.see(result);
    if (board) await user.seeBoard(board);
    assert.doesNotMatch(await user.text(), /damaged/);
  }
  await user.go("#play?cuts=2");
  const hints = (): Promise<string> => user.page.$eval(".hint", (it) => it.getAttribute("d") ?? "");
  await user.until(hints, /^M2,0L2,1M2,1L2,2M1,2L2,2$/);
});

journey(
  "a bad value spoils no other, and stays text",
  "#split?board=6x8&pieces=two&fixed=yes",
  async (user) => {
    await user.see("“pieces” should be a whole number");
    await user.seeWays(287);
    const markup = "<img src=x onerror=alert(1)>";
    for (const [address, complaint, rest] of [
      [`#${encodeURIComponent(markup)}`, "no view", "48 ways"],
      ["#split?board=4x4&peices=2", "“peices” means nothing", /^6 ways$/m],
      [`#pack?board=3x20&set=${markup}`, markup, /^2 ways$/m],
      ["#count?family=constructor&size=4", "one of halves", /^6 ways$/m],
      ["#count?size=5&index=-1", "whole number", /^15 ways$/m],
      ["#count?size=6y", "a size is a side, as in 8", "At random"],
      ["#count?family=quarters&size=4x6", "square board", "At random"],
      ["#play?puzzle=292", "one of 288", "Lions and Crowns"],
      ["#play?puzzle=291&colours=AB%&walls=1", "64 letters", "Grand Lama"],
      ["#play?board=4x4&pieces=2&finds=zz.1", "only 0 of the 2", "found 0 of the 6"],
      ["#play?board=5x5&pieces=4", "no answer", "Design it"],
    ] as const) {
      await user.go(address);
      await user.see(new RegExp(complaint.replace(/[()]/g, "\\$&"), "i"));
      await user.see(rest);
    }
    await user.go(
      `#pack?board=${encodeURIComponent("board 1x2\n\npiece <script>x</script>\n##\n")}`,
    );
    await user.seeWays(1);
    assert.equal((await user.page.$$("main script")).length, 0);

    // With no board in the address, there is still one to draw on.
    await user.go("#split?board=0x3&pieces=2");
    await user.see("at least one row");
    await user.drag([1, 1], [1, 2]);
    await user.seeWays(1);
    await user.go("#split?board=150x150&pieces=2");
    await user.see("boardcut split 150x150 --pieces 2");
    await user.choose("Start from an example", "Squares");
    await user.seeWays(48);
  },
);

journey("a held key drops no move", "#split?board=4x4&pieces=2", async (user) => {
  await user.drag([1, 1]);
  const calls = await user.page.evaluate(async () => {
    // Safari's limit, on top of the browser's own.
    const times: number[] = [];
    const replace = history.replaceState.bind(history);
    history.replaceState = (...values) => {
      times.push(Date.now());
      if (times.filter((time) => time > Date.now() - 10_000).length > 100)
        throw new Error("too often");
      replace(...values);
    };
    for (const key of [...new Array<string>(111).fill(" "), "ArrowRight", "P"]) {
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve));
    }
    return times.length;
  });
  assert.ok(calls < 100);
  await user.reload(/%23P%23%23/);
  await user.seeBoard("cmcc cccc cccc cccc");
});

journey(
  "Back goes between views, and a design keeps its rules",
  "#split?board=6x6&pieces=4",
  async (user) => {
    await user.choose("How pieces may move", "may not be turned over");
    await user.click("Design a puzzle on it");
    await user.see("Cut the board along its lines");
    await user.seeAddress(/^#play\?(?!.*seed).*no-flip=yes/);
    await user.see("not turned over");
    await user.page.evaluate(() => history.back());
    await user.seeAddress(/^#split\?board=6x6&pieces=4&no-flip=yes$/);
    await user.see("Design a puzzle on it");
  },
);
