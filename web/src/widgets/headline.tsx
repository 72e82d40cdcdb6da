import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { showResult } from "./reveal.js";

/** A result's headline. While it lies below the screen, as on a phone, a button repeats it there. */
export function Headline({ text }: { text: string }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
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
      <h2 ref={heading}>{text}</h2>
      {isBelow && (
        <button
          type="button"
          class="main peek"
          aria-hidden="true"
          tabIndex={-1}
          onClick={showResult}
        >
          {text} ↓
        </button>
      )}
    </>
  );
}
