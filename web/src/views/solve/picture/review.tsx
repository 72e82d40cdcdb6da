// What was read from a picture, what is in doubt, and what can be done about it.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

import { drawn } from "../../../model/sketch.js";
import type { Seen, Sketch, Solving } from "../../../model/state.js";
import { editSolve } from "../../../model/store.js";
import { MOST_MARGINS, retraced, widened } from "../../../model/tracing.js";
import { Button } from "../../../widgets/controls.js";
import { showResult } from "../../../widgets/reveal.js";
import { counted, sentence } from "../../../words.js";

const MOST_DOUBTS = 4;

interface Props {
  solve: Solving;
  sketch: Sketch;
}

export function Review({ solve, sketch, seen }: Props & { seen: Seen }): JSX.Element {
  const { manner, notes, doubts, margins } = seen;
  const cells = Object.values(sketch.places).filter((label) => label !== null).length;
  const change = (next: Sketch): void => editSolve(drawn(solve, next));
  const warning = useRef<HTMLDivElement>(null);
  // On a phone, a new reading or its doubts may lie off the screen.
  useEffect(() => {
    document.querySelector(".board")?.scrollIntoView({ block: "nearest" });
    warning.current?.scrollIntoView({ block: "nearest" });
  }, [seen.map]);
  function confirm(): void {
    change(retraced(sketch, { seen: { ...seen, doubts: [] } }));
    showResult();
  }
  return (
    <>
      {doubts.length > 0 && (
        <div class="message stack">
          <div ref={warning} role="alert">
            <p>
              <strong>This picture cannot be read with certainty.</strong>
            </p>
            {doubts.slice(0, MOST_DOUBTS).map(({ message }) => (
              <p>{sentence(message)}</p>
            ))}
            {doubts.length > MOST_DOUBTS && <p>There are {doubts.length} doubts in all.</p>}
          </div>
          <p>Compare the whole board with the picture, and mend whatever is wrong.</p>
          <Button isMain isOff={cells === 0} onClick={confirm}>
            The board is right
          </Button>
        </div>
      )}
      <p class="help" role="status">
        The picture was read as {manner}. The board is outlined in blue, and has{" "}
        {counted(cells, "cell")}. {notes.join(" ")}
      </p>
      <div class="row">
        <Button onClick={() => change(retraced(sketch, { isPlacing: true }))}>
          Place the corners
        </Button>
        <Button isOff={margins >= MOST_MARGINS} onClick={() => change(widened(sketch))}>
          Show more
        </Button>
        <Removal solve={solve} sketch={sketch} />
      </div>
    </>
  );
}

/** The board stays, unless it was still in doubt. */
export function Removal({ solve, sketch }: Props): JSX.Element {
  const remove = (): void =>
    editSolve({ ...drawn(solve, retraced(sketch, { isPlacing: false })), sketch: null });
  return <Button onClick={remove}>Remove the picture</Button>;
}
