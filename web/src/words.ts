export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

/** With commas between the thousands, from five digits on. */
export function grouped(number: number | string | bigint): string {
  const digits = String(number);
  return digits.length < 5 ? digits : digits.replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 way", "2 ways". */
export function counted(number: number | string, noun: string): string {
  return `${grouped(number)} ${noun}${String(number) === "1" ? "" : "s"}`;
}

/** Which answers a count takes for the same, and what the other choice would give. */
export function convention(isFixed: boolean, distinct: string, fixed: string): string {
  return isFixed
    ? `Turned and mirrored copies count too; without them there ${distinct === "1" ? "is" : "are"} ${grouped(distinct)}.`
    : `Turned and mirrored copies count once${fixed === distinct ? "" : `; with them all there are ${grouped(fixed)}`}.`;
}
