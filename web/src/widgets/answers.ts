// A page of answers, each with its download, and the buttons that turn the page.

import { button, make, picture } from "../dom.js";
import type { Answer } from "../protocol.js";

export const PAGE = 12;

export class Answers {
  readonly #list = make("ul", { className: "answers" });
  readonly #place = make("span");
  readonly #previous: HTMLButtonElement;
  readonly #next: HTMLButtonElement;
  readonly #pager = make("nav", {
    className: "pager",
    ariaLabel: "Pages of answers",
    hidden: true,
  });

  constructor(root: HTMLElement, turn: (direction: 1 | -1) => void) {
    this.#previous = button("Previous", () => turn(-1));
    this.#next = button("Next", () => turn(1));
    this.#pager.append(this.#previous, this.#place, this.#next);
    root.append(this.#list, this.#pager);
  }

  get length(): number {
    return this.#list.children.length;
  }

  clear(): void {
    this.#list.replaceChildren();
    this.#pager.hidden = true;
  }

  add({ svg, index }: Answer): void {
    const name = index === null ? "At random" : `No. ${index}`;
    const link = make("a", { ariaLabel: `Download SVG: ${name}` }, "SVG");
    link.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(svg)}`;
    link.download = `boardcut-${index ?? "random"}.svg`;
    const caption = make("figcaption", {}, make("span", {}, name), link);
    this.#list.append(make("li", {}, make("figure", {}, picture(svg, name), caption)));
  }

  paginate(place: string, hasPrevious: boolean, hasNext: boolean): void {
    this.#place.textContent = place;
    this.#previous.disabled = !hasPrevious;
    this.#next.disabled = !hasNext;
    this.#pager.hidden = !hasPrevious && !hasNext;
  }
}
