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

export interface AnswersProps {
  answers: Answer[];
  /** Unless each picture is of the one board. */
  kind?: "pairs" | "shapes";
  /** It stands in place of their numbers. */
  name?: string;
}

export function Answers({ answers, kind, ...props }: AnswersProps): JSX.Element {
  return (
    <ul class={`answers ${kind ?? ""}`}>
      {answers.map(({ svg, index, caption }) => {
        const number = props.name ?? (index && `No. ${index}`);
        const name = [number, caption].filter(Boolean).join(": ") || "At random";
        return (
          <li key={svg}>
            <Picture svg={svg} alt={`Answer: ${name}`} />
            <p>
              <span>{name}</span>
              <a
                href={addressOf(svg)}
                download={`boardcut-${index ?? (caption ? "shape" : "random")}.svg`}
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
