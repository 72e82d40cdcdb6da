// Buttons and fields. One that cannot act keeps the focus, which `disabled` would drop.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";

import { redo, steps, undo } from "../model/store.js";
import { fingerDraws, hasTouch } from "./pen.js";

interface Labelled {
  children: ComponentChildren;
}

export function Button(
  props: Labelled & { onClick: () => void; isOff?: boolean; isMain?: boolean },
): JSX.Element {
  const { onClick, isOff, isMain, children } = props;
  return (
    <button
      type="button"
      class={isMain ? "main" : undefined}
      aria-disabled={isOff}
      onClick={isOff ? undefined : onClick}
    >
      {children}
    </button>
  );
}

export function Tick(props: Labelled & { is: boolean; set: (is: boolean) => void }): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" checked={props.is} onChange={() => props.set(!props.is)} />
      {props.children}
    </label>
  );
}

export interface Option<Value> {
  value: Value;
  text: string;
  /** For a screen reader, if the text alone is too short. */
  name?: string;
  class?: string;
}

interface Choice<Value> {
  label: string;
  options: readonly Option<Value>[];
  value: Value;
  set: (value: Value) => void;
}

/** On a closed menu these keys would choose at once, so they open it instead. */
function openByKey(event: KeyboardEvent & { currentTarget: HTMLSelectElement }): void {
  const isChoosing = /^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key);
  const menu = event.currentTarget;
  if (!isChoosing || event.ctrlKey || event.metaKey || event.altKey) return;
  try {
    menu.showPicker();
    event.preventDefault();
  } catch {
    // A browser that cannot open it on request keeps its own keys.
  }
}

/** A choice that `isDrastic` replaces the user's work, and must not be made in passing. */
export function Menu<Value>(props: Choice<Value> & { isDrastic?: boolean }): JSX.Element {
  const { label, options, value, set, isDrastic } = props;
  const choose = (place: number): void => {
    if (options[place]) set(options[place].value);
  };
  return (
    <select
      aria-label={label}
      value={String(options.findIndex((option) => option.value === value))}
      onKeyDown={isDrastic ? openByKey : undefined}
      onChange={(event) => choose(event.currentTarget.selectedIndex)}
    >
      {options.map(({ text }, place) => (
        <option value={String(place)}>{text}</option>
      ))}
    </select>
  );
}

export function Tools<Value>({ label, options, value, set }: Choice<Value>): JSX.Element {
  const name = useId();
  return (
    <div class="tools" role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label class={option.class}>
          <input
            type="radio"
            name={name}
            aria-label={option.name}
            checked={option.value === value}
            onChange={() => set(option.value)}
          />
          {option.text}
        </label>
      ))}
    </div>
  );
}

interface FieldProps {
  label: string;
  value: string | number;
  set: (text: string) => void;
  /** For a number. */
  range?: [number, number];
  /** What it means to leave a number empty, if that is allowed. */
  placeholder?: string;
  class?: string;
}

/** What is typed counts on Enter, or on leaving the field. */
export function Field({ label, value, set, range, ...rest }: FieldProps): JSX.Element {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <input
      {...rest}
      {...(range
        ? { type: "number", min: range[0], max: range[1], required: !rest.placeholder }
        : { type: "text" })}
      aria-label={label}
      autocomplete="off"
      autocapitalize="off"
      value={typed ?? String(value)}
      data-typing={typed === null ? undefined : ""}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onBlur={() => setTyped(null)}
      onChange={({ currentTarget }) => {
        if (!currentTarget.reportValidity()) return;
        set(currentTarget.value.trim());
        setTyped(null);
      }}
    />
  );
}

interface BoardTextProps {
  label?: string;
  text: string;
  set: (text: string) => void;
}

/** Messages name a fault by its line, so the lines are numbered. */
export function BoardText({ label = "The board as text", text, set }: BoardTextProps): JSX.Element {
  const numbers = text.split("\n").map((_, line) => line + 1);
  return (
    <div class="numbered">
      <pre aria-hidden="true">{numbers.join("\n")}</pre>
      <textarea
        rows={numbers.length + 1}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        aria-label={label}
        value={text}
        onInput={(event) => set(event.currentTarget.value)}
      />
    </div>
  );
}

export function Copy({ text, children }: Labelled & { text: () => string }): JSX.Element {
  const [news, setNews] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setNews(""), 3000);
    return () => clearTimeout(timer);
  }, [news]);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      setNews("Copied");
    } catch {
      setNews("This browser would not copy it");
    }
  }
  return (
    <Button onClick={() => void copy()}>
      <span aria-live="polite">{news || children}</span>
    </Button>
  );
}

export function Undoing(): JSX.Element {
  return (
    <>
      <Button onClick={undo} isOff={steps.value.past.length === 0}>
        Undo
      </Button>
      <Button onClick={redo} isOff={steps.value.future.length === 0}>
        Redo
      </Button>
    </>
  );
}

export function FingerTick(): JSX.Element | null {
  if (!hasTouch.value) return null;
  return (
    <Tick is={fingerDraws.value} set={(is) => (fingerDraws.value = is)}>
      Drag to draw, not to scroll
    </Tick>
  );
}
