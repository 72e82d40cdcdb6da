// Records in the browser's storage. A browser may refuse it, and the page must then work without.

import { signal } from "@preact/signals";

/** The version is part of every key, so a release never overwrites a format that it cannot read. */
const PREFIX = "boardcut.1.";

/** All tabs share the first, and it lasts. The second is this tab's own. */
type Area = "localStorage" | "sessionStorage";
export type Fields = Partial<Record<string, unknown>>;

/** Whether everything has been stored so far. */
export const isStoring = signal(true);

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    isStoring.value = false;
    return undefined;
  }
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? value : {};
}

export function textIn(fields: Fields, name: string): string | undefined {
  const value = fields[name];
  return typeof value === "string" ? value : undefined;
}

/** A record that is missing or damaged has no fields. */
export function fetchRecord(area: Area, name: string): Fields {
  const text = attempt(() => window[area].getItem(PREFIX + name));
  try {
    return fieldsOf(JSON.parse(text ?? "{}"));
  } catch {
    return {};
  }
}

/** The record's other fields stay as they are. It says whether the browser took it. */
export function storeRecord(area: Area, name: string, fields: object): boolean {
  const text = JSON.stringify({ ...fetchRecord(area, name), ...fields });
  const store = (): true => {
    window[area].setItem(PREFIX + name, text);
    return true;
  };
  return attempt(store) ?? false;
}

export function removeRecord(area: Area, name: string): void {
  attempt(() => window[area].removeItem(PREFIX + name));
}

export function sharedNames(): string[] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}
