import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import type { PDFMargin } from "puppeteer-core";

import { BOTH, journey } from "../support.js";
import type { Visitor } from "../visitor.js";

const COPIES = "Count turned and mirrored copies too";

/** The words of each sheet that the browser prints. */
async function printed(user: Visitor, margin?: PDFMargin): Promise<string[]> {
  await user.page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  const input = await user.page.pdf({ format: "a4", margin });
  return execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" })
    .split("\f")
    .slice(0, -1);
}

journey(
  "a class sheet and a book print without the controls",
  "#split?board=4x4&pieces=2",
  async (user) => {
    await user.see("No. 6");
    assert.doesNotMatch((await printed(user)).join(), /Undo|Solve|Copy|SVG|Print/);
    await user.click("Show turned and mirrored copies too", "Print a class sheet");
    assert.ok(await user.isTicked(COPIES));
    await user.click(COPIES);
    await user.page.evaluate(
      "window.print = () => document.body.append(`Printed ${document.title}`)",
    );
    await (await user.control("Title")).type("Class <4B>");
    await user.click("Print, or save as PDF");
    await user.see("Printed Class <4B>");
    await user.page.evaluate(() => document.body.lastChild?.remove());
    await user.see("2 pages.");
    const [sheet = "", key = "", ...rest] = await printed(user);
    assert.match(sheet, /^Name[^]*Class <4B>[^]*How many ways/);
    assert.match(key, /six ways[^]*22 cuts/);
    assert.doesNotMatch(sheet + key, /Undo|Solve|Copy|pages/);
    assert.deepEqual(rest, []);

    // A browser that ignores @page keeps its own margins, and a page must still take one sheet.
    await user.page.evaluate(() => {
      const [styles] = document.styleSheets;
      for (let place = Number(styles?.cssRules.length) - 1; place >= 0; place--) {
        if (styles?.cssRules[place] instanceof CSSPageRule) styles.deleteRule(place);
      }
    });
    assert.equal((await printed(user, { top: "2cm", bottom: "2cm" })).length, 2);

    await user.click(COPIES, "Book");
    await user.fill("Puzzles", "2");
    await user.reload(/mixed=yes.*puzzles=2/);
    await user.see(/\d pages\./);
    assert.match((await printed(user)).join(), /Two puzzles, from easy to medium/);
    await user.click("Mix the boards, from easy to hard");
    await user.choose("Kind of puzzle", "4x4 in two");
    await user.fill("Puzzles", "3");
    await user.choose("Paper", "6x9");
    await user.write("Author", "A. Setter");
    await user.click("Your puzzles");
    await user.reload(/sheet=own/);
    await user.click("Book");
    await user.see(/\d pages\./);
    const book = await printed(user);
    assert.equal(book.length, (await user.pictures(".pages img")).length);
    assert.match(book.join(), /Three puzzles[^]*A. Setter[^]*The rules[^]*Answers/);
    assert.doesNotMatch(book.join(), /\bP\b/);

    await user.click("Your puzzles");
    await user.see(/\d pages\./);
    assert.match((await printed(user)).join(), /The ell/);
    await user.see("# is a cell, a dot is none");
    await user.write("The puzzles as text", "AA\n##\n\nBB\n##");
    assert.equal(await user.page.$eval(".numbered pre", (it) => it.textContent), "1\n2\n3\n4\n5");
    await user.click("Class sheet");
    assert.ok(await user.isTicked(COPIES));
    await user.choose("Kind of puzzle", "4x4 in four");

    await user.go("#play?puzzle=289");
    await user.page.evaluate("window.print = () => {}");
    await user.click("Print this puzzle");
    const [puzzle = "", ...others] = await printed(user);
    assert.match(puzzle, /^No. 289[^]*Cut this cloth/);
    assert.deepEqual(others, []);
    await user.go("#print?sheet=own");
    assert.equal(await user.value("The puzzles as text"), "AA\n##\n\nBB\n##");
    await user.go("#print?board=8x8&pieces=2");
    await user.see("too many to find by hand");
  },
  { makes: BOTH },
);
