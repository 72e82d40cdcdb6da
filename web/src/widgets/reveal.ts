/** Scrolls to a result, unless its start is well in view. */
export function reveal(element: Element | null): void {
  const top = element?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight * 0.4) element?.scrollIntoView();
}

/** Scrolls until `last` is in view, but no further than brings the result to the top. */
export function fitOnScreen(last: Element | null): void {
  const excess = (last?.getBoundingClientRect().bottom ?? 0) - innerHeight;
  const room = document.getElementById("result")?.getBoundingClientRect().top ?? 0;
  if (excess > 0 && room > 0) scrollBy(0, Math.min(excess + 4, room));
}

/** Once the page is drawn again, shows the view's result and gives it the keyboard's focus. */
export function showResult(): void {
  setTimeout(() => {
    const result = document.getElementById("result");
    result?.focus({ preventScroll: true });
    reveal(result);
  });
}
