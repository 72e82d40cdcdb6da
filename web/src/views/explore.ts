// Explore: count the halves or quarters of a rectangle, and browse them.

import { Address, MAX_SEED, damaged, freshSeed } from "../address.js";
import { countCommand, listCommand } from "../commands.js";
import { byId } from "../dom.js";
import type { Boards, Jobs } from "../protocol.js";
import { Answers, PAGE } from "../widgets/answers.js";
import { Desk } from "../widgets/desk.js";
import type { View } from "./view.js";

const FAMILIES = ["halves", "quarters", "pinwheels"] as const;

export class Explore implements View {
  readonly #desk = new Desk(byId("explore-desk", HTMLElement));
  readonly #answers = new Answers(byId("explore-answers", HTMLElement), (direction) =>
    this.#turn(direction),
  );
  readonly #family = byId("family", HTMLSelectElement);
  readonly #size = byId("size", HTMLInputElement);
  readonly #fixed = byId("explore-fixed", HTMLInputElement);
  readonly #index = byId("index", HTMLInputElement);
  readonly #count = byId("count", HTMLElement);
  readonly #detail = byId("count-detail", HTMLElement);
  /** The last count, which browsing need not repeat. */
  #known: { of: string; counts: Jobs["count"][1] } | null = null;
  #first = 1n;

  constructor() {
    const form = byId("explore-form", HTMLFormElement);
    form.onchange = () => this.#chosen().go();
    form.onsubmit = (event) => event.preventDefault();
    byId("browse-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#chosen()
        .with({ index: this.#index.value.replace(/[\s,_]/g, "") })
        .go();
    };
    byId("random", HTMLButtonElement).onclick = () =>
      this.#chosen().with({ seed: freshSeed() }).go();
  }

  async show(address: Address): Promise<void> {
    this.leave();
    try {
      address.allow(["family", "size", "fixed", "index", "seed"]);
      const family = address.choice("family", FAMILIES) ?? "halves";
      const boards = { family, size: address.text("size") ?? "6", fixed: address.flag("fixed") };
      const [index, seed] = [address.text("index") ?? "1", address.number("seed", 0, MAX_SEED)];
      if (!/^\d+$/.test(index)) throw damaged("index", "a whole number", index);
      [this.#family.value, this.#size.value, this.#fixed.checked] = [
        family,
        boards.size,
        boards.fixed,
      ];
      [this.#index.value, this.#first] = [index, BigInt(index)];

      const total = await this.#showCount(boards);
      await this.#desk.run(
        "browse",
        { boards, index, seed, take: PAGE },
        {
          label: seed === null ? `Finding no. ${index}` : "Drawing at random",
          command: listCommand(boards, index, seed, PAGE),
          onAnswer: (answer) => this.#answers.add(answer),
        },
      );
      const hasNext = this.#first + BigInt(this.#answers.length) <= total;
      if (seed === null) this.#answers.paginate("", this.#first > 1n, hasNext);
    } catch (error) {
      this.#desk.report(error);
    }
  }

  leave(): void {
    this.#desk.clear();
    this.#answers.clear();
    this.#count.textContent = this.#detail.textContent = "";
  }

  async #showCount(boards: Boards): Promise<bigint> {
    const of = JSON.stringify(boards);
    if (this.#known?.of !== of) {
      const about = { label: "Counting", command: countCommand(boards) };
      this.#known = { of, counts: await this.#desk.run("count", boards, about) };
    }
    const { count, distinct, fixed } = this.#known.counts;
    this.#count.textContent = count;
    if (boards.fixed) {
      this.#detail.textContent = `Fixed: rotations and reflections count as different. Otherwise there are ${distinct}.`;
    } else if (count === distinct) {
      this.#detail.textContent = `Distinct: rotations and reflections count once. Otherwise there are ${fixed}.`;
    } else {
      this.#detail.textContent = `As in the OEIS: rotations and reflections count once, and so do two rectangles halved alike, whether the second is a copy or a mirror image. There are ${distinct} distinct and ${fixed} fixed.`;
    }
    return BigInt(count);
  }

  #chosen(): Address {
    const [family, size, fixed] = [
      this.#family.value,
      this.#size.value.trim(),
      this.#fixed.checked,
    ];
    return new Address("count").with({ family, size, fixed });
  }

  #turn(direction: 1 | -1): void {
    // A deep index comes alone, and the last page may be short.
    const isAlone = this.#answers.length === 1 && String(this.#first) !== this.#known?.counts.count;
    const index = this.#first + BigInt(direction * (isAlone ? 1 : PAGE));
    this.#chosen()
      .with({ index: String(index < 1n ? 1n : index) })
      .go();
  }
}
