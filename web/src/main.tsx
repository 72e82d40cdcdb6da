import { render } from "preact";

import { load } from "./library/library.js";
import { followLocation } from "./model/location.js";
import { App } from "./views/app.js";
import { catchFiles } from "./views/solve/picture/chooser.js";

void load().then(() => {
  followLocation();
  catchFiles();
  render(<App />, document.getElementById("page") ?? document.body);
  document.getElementById("loading")?.remove();
});
