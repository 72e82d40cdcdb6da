import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { BOTH, DESKTOP, ROOT, arrive, journey } from "../support.js";

/** What the first version of the storage holds. Every release must open it, so never change it. */
const STORED = JSON.parse(readFileSync(`${ROOT}/web/tests/stored-1.json`, "utf8")) as object;

journey(
  "what an earlier release stored still opens",
  "",
  async (user) => {
    await user.page.evaluate((records) => {
      sessionStorage.clear();
      for (const [key, record] of Object.entries(records)) {
        localStorage.setItem(key, JSON.stringify(record));
      }
      localStorage.setItem("boardcut.1.game.#play?puzzle=291", "{damaged");
    }, STORED);
    await user.reload();
    await user.click("Solve");
    await user.seeBoard("cc nn");
    assert.equal(await user.value("The board as text"), "##.\n###");
    await user.click("Rearrange");
    await user.see("The target has 2 cells");
    await user.click("Explore");
    assert.equal(await user.value("The board as text"), "####\n####");
    await user.click("Print");
    assert.equal(await user.value("Title"), "Class 4B");
    await user.click("Your puzzles");
    assert.equal(await user.value("The puzzles as text"), "// Mine\nAA\n##");
    await user.click("Play");
    await user.see(/found 1 of the 6[^]*You have solved 1 puzzle/);
    await user.seeBoard("ynnn nnnn nnnn nnnn");
    await user.go("#play?day=2027-01-01");
    await user.seeBoard("yb yb");
    await user.click("Next puzzle");
    await user.see("(easy)");
    await user.seeBoard("nnnn nnnn nnnn nnnn");
  },
  { isHosted: true },
);

journey(
  "games outlast a reload, Back and another tab, and Undo stays in its puzzle",
  "#play?board=4x4&pieces=2",
  async (user) => {
    await user.drag([1, 1]);
    await user.seeAddress(/colours=A-/);
    await user.choose("Puzzle", "290");
    await user.see("found 0 of the 15");
    await user.drag([1, 1]);
    await user.click("Undo", "Undo", "Redo");
    await user.seeAddress(/290&colours=A-/);
    await user.choose("Puzzle", "The halves of 4x4");
    await user.see("found 0 of the 6");
    await user.drag([1, 2]);
    await user.seeAddress(/colours=AA-/);
    await user.page.evaluate(() => history.go(-2));
    await user.drag([1, 3]);
    await user.drag([1, 4]);
    await user.click("Cut");
    await user.reload();
    await user.seeBoard("yyyy nnnn nnnn nnnn");
    assert.ok(await user.isTicked("Cut"));

    const other = await arrive(user.page.browser(), DESKTOP);
    other.site = user.site;
    await other.go("#play?board=4x4&pieces=2");
    await other.drag([2, 1], [2, 4]);
    await other.see("That makes 1 of 6");
    await other.click("Solve");
    await other.draft("the other tab’s text");
    await other.go("#print?sheet=own&board=2x2");
    await other.page.close();
    await user.page.bringToFront();
    await user.see("found 1 of the 6");
    await user.click("Solve");
    await user.drag([1, 1]);
    await user.click("Print");
    await user.write("Title", "Mine");

    // Without its own copy, the tab starts as a new one does, from the work of both.
    await user.page.evaluate(() => sessionStorage.clear());
    await user.page.goto("about:blank");
    await user.go("#split");
    await user.seeBoard("nc{5}( c{6}){5}");
    assert.equal(await user.value("The board as text"), "the other tab’s text");
    await user.go("#print?sheet=own");
    assert.equal(await user.value("The puzzles as text"), "2x2");
    assert.equal(await user.value("Title"), "Mine");
    await user.click("Play");
    await user.choose("Puzzle", "290");
    await user.seeBoard("yn+( n+){4}");
  },
  { makes: BOTH, isHosted: true },
);

journey(
  "a link that failed to load is read at the reload",
  "#split?board=6x6&pieces=4",
  async (user) => {
    await user.drag([1, 1]);
    await user.seeAddress(/board=\./);
    // The page that never ran has left its address, with no mark on it.
    await user.page.evaluate(() => history.pushState(null, "", "#split?board=4x4&pieces=2"));
    await user.reload();
    await user.seeWays(6);
  },
  { isHosted: true },
);

journey("the page works where storage is full or refused", "#play?puzzle=289", async (user) => {
  await user.drag([1, 1]);
  await user.page.evaluate(
    `Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); }`,
  );
  await user.drag([1, 2]);
  await user.see("This browser is not keeping");
  await user.page.evaluate(() => {
    dispatchEvent(new StorageEvent("storage", { key: "boardcut.1.game.#play?puzzle=290" }));
    dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
    localStorage.clear();
  });
  assert.match(await user.board(), /^yyn/);

  await user.page.evaluateOnNewDocument(`
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
  `);
  await user.reload();
  await user.go("#play?board=4x4&pieces=2");
  await user.see("This browser is not keeping");
  await user.drag([1, 1]);
  await user.choose("Puzzle", "289");
  await user.choose("Puzzle", "The halves of 4x4");
  await user.reload(/4x4.*colours=A/);
  await user.seeBoard("ynnn nnnn nnnn nnnn");
});

journey("the puzzle of a day is the same for everyone", "#play?day=2027-01-04", async (user) => {
  await user.see("The puzzle of 4 January 2027. Cut");
  await user.seeAddress(/board=/);
  const address = user.page.url();
  await user.click("Show a piece");
  await user.see("does not count as solved");
  assert.doesNotMatch(await user.text(), /Solved|You have solved/);
  assert.equal((await user.page.$$(".hint, [aria-label$=shaded]")).length, 0);
  await user.click("Next puzzle");
  await user.see("Yours, no. 1: 36 cells in 2");
  assert.equal(await user.chosen("Grade"), "Easy");
  await user.click("Forget it");
  await user.see("No. 289");
  await user.reload();
  assert.doesNotMatch(await user.text(), /Yours/);
  await user.page.evaluate(() => {
    localStorage.clear();
    sessionStorage.clear();
  });
  await user.page.goto("about:blank");
  await user.go("#play?day=2027-01-04");
  await user.seeAddress(/board=/);
  assert.equal(user.page.url(), address);
});
