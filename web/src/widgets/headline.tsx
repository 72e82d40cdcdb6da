import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

import { showResult } from "./reveal.js";

export function Headline({ text }: { text: string }): JSX.Element {
  return (
    <Signposted text={text}>
      <h2>{text}</h2>
    </Signposted>
  );
}

/** While it lies below the screen, as a result does on a phone, a button there leads to it. */
export function Signposted(props: { text: string; children: ComponentChildren }): JSX.Element {
  const { text, children } = props;
  const heading = useRef<HTMLDivElement>(null);
  const [isBelow, setBelow] = useState(false);
  useEffect(() => {
    // Its root reaches far above the screen, so that a jump past the heading is seen too.
    const observer = new IntersectionObserver(
      (entries) => setBelow(!entries.at(-1)?.isIntersecting),
      {
        rootMargin: "1000000px 0px 0px",
      },
    );
    if (heading.current) observer.observe(heading.current);
    return () => observer.disconnect();
  }, []);
  return (
    <>
      <div ref={heading}>{children}</div>
      {isBelow && <Signpost text={text} />}
    </>
  );
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** It hides wherever it would cover a part of the board. */
function Signpost({ text }: { text: string }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const [isInTheWay, setInTheWay] = useState(false);
  useLayoutEffect(() => {
    function look(): void {
      const [own, board] = [button.current, document.querySelector(".board")].map((it) =>
        it?.getBoundingClientRect(),
      );
      setInTheWay(Boolean(own && board && overlap(own, board)));
    }
    const listening = new AbortController();
    for (const name of ["scroll", "resize"])
      addEventListener(name, look, { signal: listening.signal });
    look();
    return () => listening.abort();
  });
  return (
    <button
      ref={button}
      type="button"
      class={`main peek ${isInTheWay ? "away" : ""}`}
      aria-hidden="true"
      tabIndex={-1}
      onClick={showResult}
    >
      {text} ↓
    </button>
  );
}
