import assert from "node:assert/strict";
import { statSync } from "node:fs";

import { SCREENS } from "../screens.js";
import { BOTH, DESKTOP, FILE, PHONE, host, journey } from "../support.js";

// A tour is slow, so the browsers share them out.
for (const [name, screen, make] of [
  ["desktop", DESKTOP, "firefox"],
  ["phone", PHONE, "chromium"],
] as const) {
  journey(
    `every screen is accessible on a ${name}`,
    "",
    async (user) => {
      for (const [address, words] of Object.values(SCREENS)) {
        await user.go(address);
        await user.see(words);
        await user.audit();
      }
    },
    { screen, makes: [make] },
  );
}

journey(
  "the one file is under 3 MB, and asks a host for nothing else",
  "",
  async (user) => {
    assert.ok(statSync(FILE).size < 3_000_000);
    const { site, asked, close } = await host();
    try {
      user.site = site;
      await user.go("");
      await user.click("See them all");
      await user.see(/In how many ways\?\s+48 ways/);
      await user.see("counts 37 where the eye sees 48");
      await user.page.evaluate(() => {
        navigator.clipboard.writeText = (text) => Promise.resolve(void (document.title = text));
      });
      await user.click("Next", "Copy the link");
      await user.see("Copied");
      assert.equal(await user.page.title(), `${site}#split?board=6x6&page=2`);
      assert.deepEqual(asked, ["/sub/"]);
    } finally {
      close();
    }
  },
  { makes: BOTH },
);

journey("a notice stands until the page can run", "", async (user) => {
  assert.doesNotMatch(await user.text(), /Loading/);
  await user.page.evaluateOnNewDocument("delete window.DecompressionStream");
  await user.page.reload();
  await user.see(/could not start.*DecompressionStream/);
  await user.page.evaluateOnNewDocument("delete window.WebAssembly");
  await user.page.reload();
  await user.see("lacks WebAssembly");
  await user.page.setJavaScriptEnabled(false);
  await user.page.reload();
  assert.match(await user.text(), /^Loading boardcut/);
});
