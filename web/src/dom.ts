// Small helpers. Text enters the page only as text: nothing here parses HTML.

export function byId<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} #${id}`);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(text: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", onclick }, text);
}

/** One of the library's pictures, which escapes all text. */
export function picture(svg: string, description: string): Element {
  const element = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", description);
  return element;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** "1 piece", "2 pieces". */
export function counted(number: number | string, noun: string): string {
  return `${number} ${noun}${String(number) === "1" ? "" : "s"}`;
}
