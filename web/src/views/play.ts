// Play: choose one of Dudeney's puzzles, or design a new one.

import { Address, MAX_SEED, freshSeed } from "../address.js";
import { designCommand, searchCommand } from "../commands.js";
import { byId, picture } from "../dom.js";
import { Cancelled } from "../engine.js";
import type { Catalogue, Game, Posed } from "../protocol.js";
import { Desk } from "../widgets/desk.js";
import { Table } from "./table.js";
import type { View } from "./view.js";

const FIRST_PUZZLE = 289;

export class Play implements View {
  readonly #desk = new Desk(byId("play-desk", HTMLElement));
  readonly #table = new Table((error) => this.#desk.report(error));
  readonly #root = byId("game", HTMLElement);
  readonly #puzzles = byId("puzzle", HTMLSelectElement);
  #known: { of: string; posed: Posed } | null = null;

  constructor(catalogue: Catalogue) {
    const options = catalogue.puzzles.map(
      ([number, title]) => new Option(`${number}. ${title}`, String(number)),
    );
    this.#puzzles.append(...options);
    this.#puzzles.onchange = () => new Address("play").with({ puzzle: this.#puzzles.value }).go();
    byId("design-form", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      const kind = new Address("play", new URLSearchParams(byId("kind", HTMLSelectElement).value));
      kind.with({ seed: freshSeed() }).go();
    };
  }

  async show(address: Address): Promise<void> {
    try {
      if (address.text("seed") !== null) {
        await this.#design(address);
        return;
      }
      const game = parse(address);
      this.#puzzles.value = game.kind === "dudeney" ? String(game.number) : "";
      const posed = await this.#pose(game);
      this.#table.show(address, game, posed);
      this.#root.hidden = false;
    } catch (error) {
      this.#root.hidden ||= !(error instanceof Cancelled);
      this.#desk.report(error);
    }
  }

  leave(): void {
    this.#desk.clear();
    this.#table.leave();
    this.#root.hidden = true;
  }

  /** The address then gets the marked board, which later releases will read the same way. */
  async #design(address: Address): Promise<void> {
    this.leave();
    address.allow(["board", "blank", "pieces", "marks", "seed"]);
    const commission = {
      source: address.source("6x6"),
      pieces: address.number("pieces", 2, 10_000) ?? 4,
      marks: address.text("marks"),
      seed: address.number("seed", 0, MAX_SEED) ?? 0,
    };
    const about = { label: "Designing", command: designCommand(commission) };
    const board = (await this.#desk.run("design", commission, about)).board?.trimEnd() ?? "";
    const blank = board.includes(".") ? "hole" : null;
    new Address("play").with({ board, blank, pieces: commission.pieces }).go({ replace: true });
  }

  async #pose(game: Game): Promise<Posed> {
    const of = JSON.stringify(game);
    this.#desk.clear();
    if (this.#known?.of === of) return this.#known.posed;
    this.leave();
    const command =
      game.kind === "dudeney"
        ? `boardcut dudeney ${game.number}`
        : searchCommand({ ...game, task: { kind: "split", pieces: game.pieces }, fixed: false });
    const posed = await this.#desk.run("pose", game, { label: "Setting out the puzzle", command });
    this.#known = { of, posed };
    byId("play-title", HTMLElement).textContent = posed.title;
    byId("statement", HTMLElement).textContent = posed.statement;
    byId("play-given", HTMLElement).replaceChildren(
      ...(posed.given ? [picture(posed.given, "The pieces")] : []),
    );
    return posed;
  }
}

function parse(address: Address): Game {
  const isOwn = address.text("board") !== null;
  address.allow([
    ...(isOwn ? ["board", "blank", "pieces", "no-flip"] : ["puzzle"]),
    "colours",
    "cuts",
    "shown",
  ]);
  if (!isOwn)
    return { kind: "dudeney", number: address.number("puzzle", 288, 294) ?? FIRST_PUZZLE };
  const pieces = address.number("pieces", 1, 10_000) ?? 4;
  return { kind: "split", source: address.source(""), pieces, flip: !address.flag("no-flip") };
}
