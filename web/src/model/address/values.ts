// Reads the values of an address. A bad one gets a complaint, and spoils no other.

export class Values {
  readonly #complaints: string[] = [];
  readonly #known = new Set<string>();

  constructor(private readonly given: URLSearchParams) {}

  /** A misspelt name is among them, since the page then answers another question. */
  get complaints(): string[] {
    const unknown = [...new Set(this.given.keys())].filter((name) => !this.#known.has(name));
    const known = [...this.#known].join(", ") || "none";
    return [
      ...this.#complaints,
      ...unknown.map((name) => `${quoted(name)} means nothing here; the names are ${known}`),
    ];
  }

  hasOnly(name: string): boolean {
    return [...this.given.keys()].every((other) => other === name);
  }

  complain(complaint: string): void {
    this.#complaints.push(complaint);
  }

  text(name: string): string | null {
    if (!this.#known.has(name) && this.given.getAll(name).length > 1) {
      this.complain(`${quoted(name)} comes more than once, and only the first counts`);
    }
    this.#known.add(name);
    return this.given.get(name);
  }

  /** `parse` gives `undefined` for a text that is not what is `wanted`. */
  read<Value>(
    name: string,
    wanted: string,
    parse: (text: string) => Value | undefined,
  ): Value | null {
    const text = this.text(name);
    const value = text === null ? null : parse(text);
    if (value !== undefined) return value;
    this.complain(`${quoted(name)} should be ${wanted}, not ${quoted(text ?? "")}`);
    return null;
  }

  number(name: string, least: number, most: number): number | null {
    return this.read(name, `a whole number from ${least} to ${most}`, (text) =>
      /^\d+$/.test(text) && +text >= least && +text <= most ? +text : undefined,
    );
  }

  choice<Option extends string>(name: string, options: readonly Option[]): Option | null {
    const wanted = `one of ${options.join(", ")}`;
    return this.read(name, wanted, (text) => options.find((option) => option === text));
  }

  /** `null` leaves it to the header of the board. */
  rule(name: string): boolean | null {
    const word = this.choice(name, ["yes", "no"]);
    return word && word === "yes";
  }

  flag(name: string): boolean {
    return this.rule(name) ?? false;
  }
}

export function valuesOf(address: string): Values {
  return new Values(new URLSearchParams(address.replace(/^[^?]*\??/, "")));
}

export function quoted(text: string): string {
  return `“${text.slice(0, 60)}”`;
}

/** `null` and `false` are left out. */
export type Spelling = Partial<Record<string, string | number | boolean | null>>;

/** A rule that is turned off is spelt out, since a header may turn it on. */
export function spellRule(is?: boolean | null): Spelling[string] {
  return is === false ? "no" : is;
}

export function spell(view: string, values: Spelling): string {
  const query = new URLSearchParams();
  for (const [name, value = null] of Object.entries(values)) {
    if (value !== null && value !== false) query.set(name, value === true ? "yes" : String(value));
  }
  return `#${view}${query.size > 0 ? "?" : ""}${query.toString()}`;
}

/** Side n is bit n % 4 of the hexadecimal digit at place n / 4. */
export function spellSides(sides: number[]): string {
  const digits = new Array<number>((Math.max(-1, ...sides) >> 2) + 1).fill(0);
  for (const side of sides) digits[side >> 2] = (digits[side >> 2] ?? 0) | (1 << (side & 3));
  return digits.map((digit) => digit.toString(16)).join("");
}

export function parseSides(text: string, all: number): number[] | undefined {
  if (!/^[0-9a-f]*$/.test(text)) return undefined;
  const sides = Array.from(text).flatMap((digit, place) =>
    [0, 1, 2, 3].filter((bit) => (parseInt(digit, 16) >> bit) & 1).map((bit) => 4 * place + bit),
  );
  return sides.every((side) => side < all) ? sides : undefined;
}
