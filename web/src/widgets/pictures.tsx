// The library's pictures. Each is an image, so that no text of a user's is ever parsed as HTML.

import type { JSX } from "preact";

import type { Answer } from "../library/protocol.js";

function addressOf(svg: string): string {
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
}

/** Its size is known before it loads, so that nothing shifts when it does. */
export function Picture({ svg, alt }: { svg: string; alt: string }): JSX.Element {
  const [, width, height] = /viewBox="0 0 ([\d.]+) ([\d.]+)"/.exec(svg) ?? [];
  return <img src={addressOf(svg)} alt={alt} width={width} height={height} />;
}

export function Answers({ answers }: { answers: Answer[] }): JSX.Element {
  return (
    <ul class="answers">
      {answers.map(({ svg, index, caption }) => {
        const name =
          (index === null ? "At random" : `No. ${index}`) + (caption ? `: ${caption}` : "");
        return (
          <li key={svg}>
            <Picture svg={svg} alt={`Answer: ${name}`} />
            <p>
              <span>{name}</span>
              <a
                href={addressOf(svg)}
                download={`boardcut-${index ?? "random"}.svg`}
                aria-label={`Download SVG: ${name}`}
              >
                SVG
              </a>
            </p>
          </li>
        );
      })}
    </ul>
  );
}
