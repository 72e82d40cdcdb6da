/** Scrolls to a result, unless its start is well in view. */
export function reveal(element: Element | null): void {
  const top = element?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight * 0.4) element?.scrollIntoView();
}

/** Once the page is drawn again, shows the view's result and gives it the keyboard's focus. */
export function showResult(): void {
  setTimeout(() => {
    const result = document.getElementById("result");
    result?.focus({ preventScroll: true });
    reveal(result);
  });
}
