// Solve: split a board, or pack pieces into it.

import { Address, type Changes, freshSeed } from "../address.js";
import { searchCommand } from "../commands.js";
import { byId, make, picture } from "../dom.js";
import { Engine, Refusal } from "../engine.js";
import type { Catalogue, Question, Source, Task } from "../protocol.js";
import { Desk } from "../widgets/desk.js";
import { Editor } from "./editor.js";
import { Results } from "./results.js";
import type { View } from "./view.js";

const FIRST_BOARDS: Record<string, string> = { split: "6x6", pack: "5x12" };
const SHARED = ["board", "blank", "no-flip", "fixed", "page"];

export class Solve implements View {
  readonly #desk = new Desk(byId("solve-desk", HTMLElement));
  readonly #reader = new Engine();
  readonly #results = new Results(this.#desk, (page) => this.#address.with({ page }).go());
  readonly #editor = new Editor((text) => this.#draw(text));
  readonly #form = byId("solve-form", HTMLFormElement);
  readonly #pieces = byId("pieces", HTMLInputElement);
  readonly #set = byId("set", HTMLSelectElement);
  readonly #text = byId("text", HTMLTextAreaElement);
  readonly #blank = byId("blank", HTMLSelectElement);
  readonly #flags = ["no-flip", "fixed", "empty"].map((name) => byId(name, HTMLInputElement));
  readonly #modes = [...this.#form.querySelectorAll<HTMLInputElement>("[name=mode]")];
  #address = new Address("split");
  /** The board that the editor shows, and whether its text has pieces too. */
  #loaded = "";
  #hasPieces = false;

  constructor(catalogue: Catalogue) {
    this.#set.append(...catalogue.sets.map((set) => new Option(set, set)));
    this.#form.onsubmit = (event) => event.preventDefault();
    this.#form.onchange = () => this.#fromForm();
    byId("paste", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#change({ board: this.#text.value, blank: this.#blank.value || null }).go();
    };
  }

  async show(address: Address): Promise<void> {
    let command;
    try {
      const search = this.#parse(address);
      command = searchCommand(search);
      await this.#read(search.source);
      if (
        this.#hasPieces &&
        (address.view === "split" || this.#set.value) &&
        !address.text("set")
      ) {
        // A pasted packing puzzle says itself what to do.
        address.with({ pieces: null, set: "" }, "pack").go({ replace: true });
        return;
      }
      command = undefined;
      await this.#results.show(search, address.number("page", 1, 1_000_000) ?? 1);
    } catch (error) {
      this.#desk.report(error, command);
    }
  }

  leave(): void {
    this.#reader.stop();
    this.#desk.clear();
    this.#results.clear();
  }

  /** Reads the address into the form, and into a search. */
  #parse(address: Address): Question {
    const isSameSearch =
      String(address.with({ page: null })) === String(this.#address.with({ page: null }));
    if (!isSameSearch || address.text("page") === this.#address.text("page")) this.leave();
    this.#address = new Address(address.view);
    this.#form.dataset.mode = address.view;
    this.#modes.forEach((mode) => (mode.checked = mode.value === address.view));
    address.allow([...SHARED, ...(address.view === "split" ? ["pieces"] : ["set", "empty"])]);

    const source = address.source(FIRST_BOARDS[address.view] ?? "");
    const pieces = address.number("pieces", 1, 10_000) ?? 4;
    const set =
      address.choice(
        "set",
        [...this.#set.options].map((option) => option.value),
      ) ?? "pentominoes";
    this.#flags.forEach((flag) => (flag.checked = address.flag(flag.id)));
    [this.#pieces.valueAsNumber, this.#set.value] = [pieces, set];
    [this.#text.value, this.#blank.value] = [source.text, source.blank ?? ""];
    this.#address = address;

    const game = new Address("play").with({ board: source.text, blank: source.blank, pieces });
    byId("play-link", HTMLAnchorElement).href = String(
      game.with({ "no-flip": address.flag("no-flip") }),
    );
    byId("design-link", HTMLAnchorElement).href = String(game.with({ seed: freshSeed() }));
    const task: Task =
      address.view === "split"
        ? { kind: "split", pieces }
        : { kind: "pack", set: set || null, empty: address.flag("empty") };
    return { source, task, flip: !address.flag("no-flip"), fixed: address.flag("fixed") };
  }

  async #read(source: Source): Promise<void> {
    if (this.#loaded === key(source)) return;
    const [notes, given] = [byId("notes", HTMLElement), byId("given", HTMLElement)];
    const reading = await this.#reader.run("read", source).catch((error: unknown) => {
      // The editor would show another board than the text.
      if (error instanceof Refusal) this.#unload();
      throw error;
    });
    [this.#loaded, this.#hasPieces] = [key(source), reading.given !== null];
    // Drawing would lose the pieces, so such a puzzle is edited as text.
    this.#editor.load(this.#hasPieces ? null : reading.grid);
    if (byId("editor", HTMLElement).hidden) byId("as-text", HTMLDetailsElement).open = true;
    notes.replaceChildren(...reading.notes.map((note) => make("p", {}, note)));
    given.replaceChildren(...(reading.given ? [picture(reading.given, "The pieces")] : []));
  }

  #unload(): void {
    this.#loaded = "";
    this.#editor.load(null);
    byId("as-text", HTMLDetailsElement).open = true;
    for (const id of ["notes", "given"]) byId(id, HTMLElement).replaceChildren();
  }

  /** The editor has changed the board, and keeps its own frame round it. */
  #draw(text: string): void {
    const blank = text.includes(".") ? "hole" : text.includes("\n") ? "cell" : null;
    this.#loaded = key({ text, blank });
    byId("notes", HTMLElement).replaceChildren();
    this.#change({ board: text, blank }).go({ replace: true });
  }

  #fromForm(): void {
    if (!this.#form.reportValidity()) return;
    const isSplit = this.#modes[0]?.checked;
    const flags = Object.fromEntries(this.#flags.map((flag) => [flag.id, flag.checked]));
    const own: Changes = isSplit
      ? { pieces: this.#pieces.valueAsNumber, set: null, empty: null }
      : { pieces: null, set: this.#set.value };
    this.#change({ ...flags, ...own })
      .with({}, isSplit ? "split" : "pack")
      .go();
  }

  #change(changes: Changes): Address {
    return this.#address.with({ ...changes, page: null });
  }
}

function key({ text, blank }: Pick<Source, "text" | "blank">): string {
  return JSON.stringify([text, blank]);
}
