// The first screen: what the page does, beside an example.

import type { JSX } from "preact";

import { useJob } from "../library/jobs.js";
import { today } from "../model/calendar.js";
import { ofDay } from "../model/next.js";
import { FIRST, typed } from "../model/state.js";
import { state } from "../model/store.js";
import { Link } from "../widgets/link.js";
import { Picture } from "../widgets/pictures.js";

const source = typed("6x6");
const SHOWN = [8, 38, 42, 46];

export function Home(): JSX.Element {
  const { answers } = useJob("split", { source, request: { pieces: 4, limit: 100 } });
  const { reply } = useJob("split", { source, request: { pieces: 4, count: true } });
  return (
    <div class="home">
      <section class="stack">
        <h2>Cut a board into pieces of the same size and shape</h2>
        <p>boardcut finds every way to do it, draws them all, and turns them into puzzles.</p>
      </section>
      <section class="panel example" aria-label="An example">
        <p class="question">In how many ways can a 6x6 board be cut into four such pieces?</p>
        <div class="four">
          {SHOWN.map((place) => (
            <div>
              {answers[place] && <Picture svg={answers[place].svg} alt="One of the ways" />}
            </div>
          ))}
        </div>
        {reply && (
          <>
            <p>
              <strong>{reply.distinct} ways</strong>, if turned and mirrored copies count once.
            </p>
            <Link to={{ view: "solve", solve: FIRST.solve }}>See them all</Link>
          </>
        )}
      </section>
      <ul class="doors">
        <li>
          <Link to={{ view: "play", play: ofDay(state.value.play, today()) }}>Today’s puzzle</Link>A
          new one every day, and the same for everyone.
        </li>
        <li>
          <Link to={{ view: "play" }}>Play a puzzle</Link>
          One of Dudeney’s, or a new one, with hints.
        </li>
        <li>
          <Link to={{ view: "solve" }}>Solve your own board</Link>
          Draw it, paste it or photograph it; then cut it up, make another shape of it, or pack
          pieces into it.
        </li>
        <li>
          <Link to={{ view: "print" }}>Print a class sheet or a book</Link>With the answers, in
          black and white.
        </li>
        <li>
          {" "}
          <Link to={{ view: "explore" }}>Explore large boards</Link>
          Count their halves and quarters exactly, and browse them.
        </li>
      </ul>
    </div>
  );
}
