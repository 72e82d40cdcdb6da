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

function apologise(): void {
  document
    .getElementById("loading")
    ?.replaceChildren(
      "boardcut cannot run here, because this browser lacks WebAssembly or has it turned off. " +
        "Open the page in a current Firefox, Chrome, Edge or Safari.",
    );
}

load().then(start, apologise);
