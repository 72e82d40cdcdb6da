// The frame of the page, round the view that the state names.

import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";

import icon from "../../static/icon.svg";
import { link } from "../model/location.js";
import type { State } from "../model/state.js";
import { isStoring } from "../model/storage.js";
import { complaints, redo, state, undo } from "../model/store.js";
import { Copy } from "../widgets/controls.js";
import { Link } from "../widgets/link.js";
import { sentence } from "../words.js";
import { Explore } from "./explore.js";
import { Home } from "./home.js";
import { Play } from "./play/play.js";
import { Print } from "./print/print.js";
import { Solve } from "./solve/solve.js";

const VIEWS: Record<State["view"], [string, () => ComponentChildren]> = {
  home: ["", Home],
  solve: ["Solve", Solve],
  explore: ["Explore", Explore],
  play: ["Play", Play],
  print: ["Print", Print],
};

const licences = URL.createObjectURL(new Blob([LICENCES], { type: "text/plain;charset=utf-8" }));

function undoByKey(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  const isTyping = (event.target as Element).matches("textarea, [data-typing]");
  if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

export function App(): JSX.Element {
  const { view, print } = state.value;
  const [title, View] = VIEWS[view];
  // A browser gives a PDF the title of the page.
  const ownTitle = view === "print" ? print.title : "";
  useEffect(() => {
    addEventListener("keydown", undoByKey);
    return () => removeEventListener("keydown", undoByKey);
  }, []);
  useEffect(() => {
    document.title = ownTitle || (title ? `${title} · boardcut` : "boardcut");
  }, [title, ownTitle]);
  return (
    <>
      <header>
        <h1>
          <Link to={{ view: "home" }}>
            <img src={icon} alt="" width="28" height="28" />
            boardcut
          </Link>
        </h1>
        <nav aria-label="Views">
          {(Object.keys(VIEWS) as State["view"][]).slice(1).map((name) => (
            <Link to={{ view: name }} isCurrent={name === view}>
              {VIEWS[name][0]}
            </Link>
          ))}
        </nav>
      </header>
      <main class="stack">
        {complaints.value.length > 0 && (
          <div class="message" role="alert">
            <p>The address is damaged, and the page shows the rest of it.</p>
            {complaints.value.map((complaint) => (
              <p>{sentence(complaint)}</p>
            ))}
          </div>
        )}
        <View />
      </main>
      <footer class="row">
        <Copy text={link}>Copy the link</Copy>
        <p>
          Everything is computed in your browser, and the link holds all of it but a picture.{" "}
          {isStoring.value
            ? "Your games and boards are kept in this browser."
            : "This browser is not keeping your games and boards, so copy the link to keep one."}{" "}
          {location.protocol !== "file:" && (
            <>
              <a href={location.pathname} download="boardcut.html">
                Save this page
              </a>{" "}
              to use it offline.{" "}
            </>
          )}
          The problems are from H. E. Dudeney’s <cite>Amusements in Mathematics</cite> (1917).{" "}
          <a href={licences} target="_blank">
            Licences
          </a>
        </p>
      </footer>
    </>
  );
}
