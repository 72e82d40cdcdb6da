// Shows the view that the address names.

import { Address } from "./address.js";
import { byId } from "./dom.js";
import { Engine, Refusal } from "./engine.js";
import { Explore } from "./views/explore.js";
import { Play } from "./views/play.js";
import { Solve } from "./views/solve.js";
import type { View } from "./views/view.js";
import { Desk } from "./widgets/desk.js";

/** The section of the page for each view of an address. */
const SECTIONS = new Map([
  ["split", "solve"],
  ["pack", "solve"],
  ["count", "explore"],
  ["play", "play"],
]);

const desk = new Desk(byId("page-desk", HTMLElement));

function route(views: Record<string, View>): void {
  const address = Address.current();
  const section = SECTIONS.get(address.view);
  desk.clear();
  for (const [name, view] of Object.entries(views)) {
    const tab = byId(`${name}-tab`, HTMLAnchorElement);
    byId(`${name}-view`, HTMLElement).hidden = name !== section;
    tab.ariaCurrent = name === section ? "page" : null;
    if (name === section) {
      // Its tab leads back to where it was left.
      tab.href = String(address);
      void view.show(address);
    } else {
      view.leave();
    }
  }
  if (!section) {
    const name = address.view.slice(0, 60);
    desk.report(
      new Refusal(`the address is damaged: there is no view “${name}”; choose one above`),
    );
  }
}

try {
  const catalogue = await new Engine().run("catalogue", {});
  const views = { solve: new Solve(catalogue), explore: new Explore(), play: new Play(catalogue) };
  addEventListener("hashchange", () => route(views));
  route(views);
} catch (error) {
  desk.report(error);
}
