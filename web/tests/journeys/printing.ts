import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { BOTH, journey } from "../support.js";
import type { Visitor } from "../visitor.js";

/** The words of each sheet that the browser prints. */
async function printed(user: Visitor): Promise<string[]> {
  await user.page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  const input = await user.page.pdf({ format: "a4" });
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
    await user.click("Print a class sheet");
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

    await user.click("Book");
    await user.choose("Kind of puzzle", "4x4 in two");
    await user.fill("Puzzles", "3");
    await user.reload(/sheet=book.*puzzles=3/);
    await user.see(/\d pages\./);
    const book = await printed(user);
    assert.equal(book.length, (await user.pictures(".pages img")).length);
    assert.match(book.join(), /Three puzzles[^]*The rules[^]*Answers/);

    await user.click("Your puzzles");
    await user.see(/\d pages\./);
    assert.match((await printed(user)).join(), /The ell/);
    await user.write("The puzzles as text", "AA\n##\n\nBB\n##");
    await user.click("Book");
    await user.choose("Kind of puzzle", "6x6 in two");
    await user.click("Your puzzles");
    assert.equal(await user.value("The puzzles as text"), "AA\n##\n\nBB\n##");
    await user.go("#print?board=8x8&pieces=2");
    await user.see("too many to find by hand");
  },
  { makes: BOTH },
);
