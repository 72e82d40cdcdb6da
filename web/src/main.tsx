import { render } from "preact";

import { load } from "./library/library.js";
import { followLocation } from "./model/location.js";
import { App } from "./views/app.js";

void load().then(() => {
  followLocation();
  render(<App />, document.getElementById("page") ?? document.body);
  document.getElementById("loading")?.remove();
});
