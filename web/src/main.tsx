import { render } from "preact";

import { load } from "./library/library.js";
import { followLocation } from "./model/location.js";
import { App } from "./views/app.js";
import { catchFiles } from "./views/solve/picture/chooser.js";

function start(): void {
  followLocation();
  catchFiles();
  render(<App />, document.getElementById("page") ?? document.body);
  document.getElementById("loading")?.remove();
}

function apologise(error: unknown): void {
  const reason =
    typeof WebAssembly === "undefined"
      ? "boardcut cannot run here, because this browser lacks WebAssembly or has it turned off."
      : `boardcut could not start (${String(error)}). If this is a saved copy, it may be damaged.`;
  const advice = "Open the page in a current Firefox, Chrome, Edge or Safari.";
  document.getElementById("loading")?.replaceChildren(`${reason} ${advice}`);
}

load().then(start).catch(apologise);
