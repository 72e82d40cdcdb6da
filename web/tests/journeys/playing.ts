import assert from "node:assert/strict";

import { PHONE, journey } from "../support.js";

journey("a hunt keeps its finds, and knows a copy", "#play", async (user) => {
  await user.choose("Puzzle", "The halves of 4x4");
  await user.see("found 0 of the 6");
  await user.drag([1, 1], [1, 4], [2, 4], [2, 1]);
  await user.see("A new way! That makes 1 of 6.");
  await user.click("Print", "Play");
  await user.see("It is your no. 1, again.");
  await user.click("Find another");
  await user.drag([1, 1], [1, 4], [2, 4], [2, 1]);
  await user.see("It is your no. 1, again.");
  await user.click("Find another", "Cut");
  await user.drag([0.5, 2.5], [4.5, 2.5]);
  await user.see("It is your no. 1, turned round.");
  await user.click("Find another");
  await user.drag([0.5, 1.5], [2.5, 1.5], [2.5, 3.5], [4.5, 3.5]);
  await user.see("That makes 2 of 6");

  await user.go("#play?board=4x4&pieces=2&colours=A---------------");
  await user.seeAddress(/finds=\w+\.\w+$/);
  await user.choose("Puzzle", "290");
  await user.see("found 0 of the 15");
  await user.choose("Puzzle", "288");
  await user.see("found 0 of the 255");
  await user.choose("Puzzle", "The halves of 4x4");
  await user.reload(/4x4.*finds=\w+\.\w+$/);
  for (let found = 2; found < 6; found++) {
    await user.see(`found ${found} of the 6`);
    assert.doesNotMatch(await user.text(), /Solved/);
    await user.click("Clear", "Show a piece");
  }
  await user.see("Solved! You have found all 6 ways.");
  assert.equal(new Set(await user.pictures(".finds img")).size, 6);
});

journey(
  "a game is played by keyboard, and outlasts the menu",
  "#play?board=AA%0A%23%23&pieces=2",
  async (user) => {
    await user.click("Check");
    await user.see("The board is still in one piece");
    await user.drag([1, 1], [1, 2]);
    await user.press("ArrowDown", "2", "Shift+ArrowLeft");
    await user.see("The yellow piece holds 2 of the 2 marks A");
    await user.choose("Puzzle", "289");
    await user.see("Lions and Crowns");
    await user.choose("Puzzle", "Yours");
    await user.seeBoard("yy bb");
    await user.click("Clear");
    await user.press(
      "Shift+Tab",
      "Shift+Tab",
      "Shift+Tab",
      "Shift+Tab",
      "Shift+Tab",
      "d",
      "ArrowDown",
      "d",
    );
    await user.see("Solved!");
    assert.equal(await user.focus(), "The puzzle’s board");
    const cursor = await user.page.$$eval(".cursor", (all) =>
      all.map((it) => getComputedStyle(it).stroke),
    );
    assert.deepEqual(cursor, ["rgb(0, 0, 0)", "rgb(255, 255, 255)"]);
    await user.reload(/walls=/);
    await user.see("Solved!");
  },
);

journey(
  "Dudeney's puzzles say no more, and no less, than is true",
  "#play?puzzle=291",
  async (user) => {
    await user.click("Show a cut");
    await user.see("There is one answer");
    await user.go("#play?puzzle=293");
    await user.see("Chinese Chessboard");
    await user.drag([1, 1]);
    await user.click("Check");
    await user.see("You have 2 pieces, no two alike. More can be done.");
    assert.doesNotMatch(await user.text(), /18/);
    await user.go("#play?puzzle=293&shown=18");
    await user.see("18 is the most");

    await user.go("#play?puzzle=294");
    await user.see("Chessboard Sentence");
    await user.drag([8, 7], [8, 8]);
    await user.click("Check");
    await user.see("The yellow piece (at row 8, column 7)");
    const blamed = await user.page.$$eval("[aria-label$='at fault']", (all) =>
      all.map((it) => it.ariaLabel?.slice(0, 15)),
    );
    assert.deepEqual(blamed, ["Row 8, column 7", "Row 8, column 8"]);
  },
);

journey(
  "on a phone the verdict is in view, and words can be read",
  "#play?puzzle=289&colours=AABBBBAABCBBABBCCCAAA--C--A-CC----C-",
  async (user) => {
    const before = await user.places("orange", "Check", "Show a cut");
    await user.click("Check", "orange");
    await user.touch([[6, 6]]);
    await user.see("Solved!");
    for (const part of [".tools", ".board", ".verdict.right"]) await user.seeOnScreen(part);
    assert.equal(await user.places("orange", "Check", "Show a cut"), before);
    await user.click("Next puzzle");
    await user.see("No. 290");
    await user.go("#play?puzzle=294&shown=14");
    await user.click("Next puzzle");
    await user.see("No. 288");

    await user.page.evaluate(() => scrollTo(0, 0));
    await user.go("#play?puzzle=294");
    await user.see("stop x4");
    for (const part of [".brief", ".tools", ".board"]) await user.seeOnScreen(part);
    assert.ok(
      await user.page.$eval(".given span", (it) => it.getBoundingClientRect().height >= 13),
    );
    await user.go(
      `#split?pieces=2&board=${encodeURIComponent("// boardcut: board\nelephant lion\nelephant lion")}`,
    );
    await user.seeWays(1);
    const fits = await user.page.$$eval(".mark", (all) =>
      all.map(
        ({ children: [plate, word] }) =>
          Number(word?.getBoundingClientRect().width) <=
          Number(plate?.getBoundingClientRect().width),
      ),
    );
    assert.deepEqual(fits, [true, true, true, true]);
  },
  { screen: PHONE },
);

journey(
  "a designed puzzle has its grade, and hints with reasons",
  "#play?board=4x4&pieces=2&difficulty=easy&seed=1",
  async (user) => {
    await user.see("(easy)");
    await user.click("Hint");
    await user.page.waitForSelector(".advice");
    await user.reload(/told=/);
    // Presses that come faster than the hints each give one, and Check drops those still to come.
    const pressAtOnce = async (...names: string[]): Promise<void> => {
      const buttons = await Promise.all(names.map((name) => user.control(name)));
      await user.page.evaluate((...all) => all.forEach((it) => it.click()), ...buttons);
      await user.page.waitForSelector(".verdict[aria-busy=false]");
    };
    await pressAtOnce("Hint", "Hint");
    await user.click("Undo");
    assert.equal(await user.isOff("Undo"), false);
    await user.click("Undo");
    await pressAtOnce("Hint", "Check");
    assert.equal(await user.page.$(".advice"), null);
    assert.ok(await user.isOff("Undo"));

    await user.go("#play?board=AA%0A%23%23&pieces=2&colours=AA--");
    await user.click("Hint");
    await user.page.waitForSelector(".advice");
    await user.choose("Grade", "Easy");
    await user.choose("Kind of puzzle", "An odd shape in three");
    await user.click("Design it");
    await user.see(/into (3|three) pieces of the same size and shape\./);
    assert.equal((await user.board()).replaceAll(" ", ""), "n".repeat(24));

    await user.go("#split?board=3x5&pieces=2");
    await user.click("Make a puzzle of it, by changing up to 4 cells");
    await user.see(/into (2|two) pieces of the same size and shape\.[^]*Hint/);
  },
);

journey(
  "a hint is one step, with its proof folded away, and follows the player",
  "#play?puzzle=291&walls=aa01049000488d25448041408a3&joins=550400020105409200012080000f",
  async (user) => {
    const drawn = (selector: string): Promise<string> =>
      user.page.$$eval(selector, (all) => all.map((it) => it.getAttribute("d")).join(""));
    const told = (): Promise<string> => user.page.$eval(".verdict", (it) => it.textContent);
    await user.see("Show a cut");
    await user.page.$eval(".tools", (it) => it.scrollIntoView());
    let suppositions = "";
    while (!(await told()).startsWith("Why?")) {
      await user.click("Hint");
      await user.page.waitForSelector(".verdict[aria-busy=false] .advice");
      const isShaded = Boolean(await drawn(".hinted"));
      assert.equal(Boolean(await user.page.$("[aria-label*=shaded]")), isShaded);
      suppositions += await drawn(".supposed");
    }
    assert.ok(suppositions);
    for (const part of [".board", ".verdict"]) await user.seeOnScreen(part);
    const cuts = await drawn(".cut");
    await user.click("Why?");
    await user.see(/1 of \d+\. /);
    await user.reload();
    await user.page.waitForSelector(".guides circle");
    assert.equal(await drawn(".cut"), cuts);

    await user.go("#play?board=4x4&pieces=2&colours=AABBAABBAABB----");
    await user.see("found 0 of the 6");
    await user.click("Show a piece");
    await user.until(() => drawn(".hint"), /^(M2,\dL2,\d){4}$/);
    await user.go("#play?board=4x4&pieces=2&colours=AAAAAAABBBBBBBBA");
    await user.see("The yellow cells are in 2 separate parts.");
    assert.equal((await user.page.$$("[aria-label$='at fault']")).length, 1);
  },
  { screen: PHONE },
);
