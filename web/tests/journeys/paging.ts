import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { PHONE, ROOT, journey } from "../support.js";

journey("every answer can be paged to, and saved", "#split?board=6x8&pieces=4", async (user) => {
  await user.seeWays(145);
  const pictures = new Set<string>();
  await (await user.control("Next")).focus();
  for (let last = 12; last < 157; last += 12) {
    await user.see(new RegExp(`^No. ${Math.min(145, last)}$`, "m"));
    for (const picture of await user.pictures()) pictures.add(picture);
    await user.press("Enter");
  }
  assert.equal(pictures.size, 145);
  assert.equal(await user.focus(), "Next");
  await user.reload(/page=13/);
  await user.see("145 of 145");
  const saved = await (
    await user.control("Download SVG: No. 145")
  ).evaluate(async (link) => (await fetch((link as HTMLAnchorElement).href)).text());
  assert.match(saved, /^<svg[^]*<\/svg>\s*$/);
  await user.go("#split?board=6x8&pieces=4&page=99");
  await user.see("No. 145");
  await user.click("Previous");
  await user.see("133 to 144 of 145");
});

journey(
  "Next shows the first picture, and no answer is skipped",
  "#count?family=halves&size=6",
  async (user) => {
    await user.see("No. 12");
    await user.page.evaluate(() => scrollTo(0, document.body.scrollHeight - 1000));
    await user.click("Next");
    await user.see(/13 to 24 of 255[^]*No\. 24/);
    await user.seeOnScreen(".answers img");
    await user.click("Last");
    await user.see(/253 to 255 of 255[^]*No\. 255/);
    await user.click("First");
    await user.see("1 to 12 of 255");

    await user.go("#count?family=halves&size=10&index=281035054");
    await user.see(/^No\. 281035054$/m);
    await user.click("Previous");
    await user.see(/No\. 281035042[^]*No\. 281035053/);
    await user.fill("Go to no.", "x");
    await user.see("“x” is not one of them");
    await user.click("At random", "In order");
    await user.fill("Go to no.", "1,000,000");
    await user.see(/^No\. 1000000$/m);
    await user.seeOnScreen(".answers img");
  },
  { screen: PHONE },
);

journey(
  "counts are exact, and an index past the end says so",
  "#count?family=quarters&size=20",
  async (user) => {
    const published = readFileSync(
      `${ROOT}/crates/boardcut-cli/tests/published/A006067.txt`,
      "utf8",
    );
    await user.seeWays(/^20 (\d+)/m.exec(published)?.[1] ?? "none");
    await user.go(`#count?family=halves&size=16&index=${"9".repeat(60)}`);
    await user.see(/There is no number 9+: they run from 1 to [\d,]{26}/);
    await user.go("#count?family=halves&size=24");
    await user.see("boardcut count halves 24");
    await user.go("#count?family=halves&size=36");
    await user.see("more memory than an ordinary computer has");
  },
);

journey("a stopped search keeps a page of answers", "#split?board=18x18&pieces=4", async (user) => {
  await user.see("At least 120 ways");
  await user.go("#split?board=18x18&pieces=4&page=999999");
  await user.click("Stop");
  await user.see(/Stopped[^]*No\. 12/);
  await user.click("Next");
  await user.see("No. 24");
  await user.click("The command line is faster");
  await user.see("boardcut split 18x18 --pieces 4");
  await user.click("Close");
  assert.doesNotMatch(await user.text(), /Stopped/);
  await user.fill("Rows", "2");
  await user.see("A complete search");
});
