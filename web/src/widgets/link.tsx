import type { ComponentChildren, JSX } from "preact";

import { addressOf } from "../model/address/address.js";
import type { State } from "../model/state.js";
import { edit, move, state } from "../model/store.js";

interface Props {
  to: Partial<State>;
  isCurrent?: boolean;
  children: ComponentChildren;
}

/** It changes the state, which holds more than an address; a new tab gets the address. */
export function Link({ to, isCurrent, children }: Props): JSX.Element {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const isTab = Object.keys(to).length === 1;
    (isTab ? move : edit)(to);
    scrollTo(0, 0);
    // The link itself may be gone.
    if (isCurrent === undefined) {
      setTimeout(() => document.querySelector<HTMLElement>("[aria-current=page]")?.focus());
    }
  }
  return (
    <a
      href={addressOf({ ...state.value, ...to })}
      aria-current={isCurrent ? "page" : undefined}
      onClick={follow}
    >
      {children}
    </a>
  );
}
