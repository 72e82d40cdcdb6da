// Days, written as 2027-01-31. They follow the player's own clock.

const DAY_MS = 86_400_000;

export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The days since 1 January 1970, or NaN if the text names no day. */
export function dayNumber(day: string): number {
  return /^\d{4}-\d\d-\d\d$/.test(day) ? Date.parse(day) / DAY_MS : NaN;
}

/** "31 January 2027". */
export function dateOf(day: string): string {
  return new Date(day).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });
}
