// Photographs each view into web/screenshots, on a desktop and on a phone.

import path from "node:path";

import { DESKTOP, PHONE, launch } from "./support.js";

const VIEWS = {
  split: "#split?board=6x8&pieces=4",
  marks: `#split?pieces=3&board=${encodeURIComponent("###...\n###...\n###...\n######\n##PP##\n#P####")}`,
  pack: "#pack?board=4x15",
  count: "#count?family=quarters&size=20",
  random: "#count?family=halves&size=9&seed=1",
  large: "#count?family=halves&size=30",
  play: "#play?puzzle=289&cuts=2&colours=AAAAABAAABBBCCABBBCCCDBBCCCDDDCDDDDD",
  sentence: "#play?puzzle=294&shown=2",
};

const { site, browser, close } = await launch();
const devices = {
  desktop: DESKTOP,
  phone: { ...PHONE, colorScheme: "dark", deviceScaleFactor: 1.5 },
};
for (const [device, options] of Object.entries(devices)) {
  for (const [view, hash] of Object.entries(VIEWS)) {
    const page = await browser.newPage(options);
    await page.goto(site + hash);
    await page.locator("h2:not(:empty), [role=alert]").filter({ visible: true }).first().waitFor();
    await page.waitForTimeout(1500);
    const file = path.join(import.meta.dirname, `../screenshots/${device}-${view}.png`);
    await page.screenshot({ path: file, fullPage: device === "phone" });
    await page.close();
  }
}
await close();
