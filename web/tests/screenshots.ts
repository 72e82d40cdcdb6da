// Photographs each screen into web/screenshots: on a desktop, and on a phone in the dark.

import { mkdirSync } from "node:fs";

import { SCREENS } from "./screens.js";
import { DESKTOP, PHONE, ROOT, arrive, launch } from "./support.js";

const [browser, folder] = [await launch("chromium"), `${ROOT}/web/screenshots`];
mkdirSync(folder, { recursive: true });
for (const [device, screen] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  const user = await arrive(browser, screen);
  const scheme = screen === PHONE ? "dark" : "light";
  await user.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
  for (const [name, [address, words]] of Object.entries(SCREENS)) {
    await user.go(address);
    await user.see(words);
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await user.page.screenshot({
      path: `${folder}/${device}-${name}.png`,
      fullPage: screen === PHONE,
    });
  }
}
await browser.close();
