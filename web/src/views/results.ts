// The answers of one search, fetched a few pages at a time.

import { searchCommand } from "../commands.js";
import { byId, counted, sentence } from "../dom.js";
import type { Answer, Search, Question } from "../protocol.js";
import { Answers, PAGE } from "../widgets/answers.js";
import type { Desk } from "../widgets/desk.js";

const BATCH = 10 * PAGE;

export class Results {
  readonly #headline = byId("solve-headline", HTMLElement);
  readonly #detail = byId("solve-detail", HTMLElement);
  readonly #answers: Answers;
  /** What the present batch is of. */
  #search: Question | null = null;
  #skip = 0;
  #batch: Answer[] = [];
  #outcome: Search | null = null;
  #page = 1;

  constructor(
    private readonly desk: Desk,
    turnTo: (page: number) => void,
  ) {
    this.#answers = new Answers(byId("solve-answers", HTMLElement), (direction) =>
      turnTo(this.#page + direction),
    );
  }

  clear(): void {
    [this.#search, this.#outcome, this.#batch] = [null, null, []];
    this.#headline.textContent = this.#detail.textContent = "";
    this.#answers.clear();
  }

  async show(search: Question, page: number): Promise<void> {
    const skip = Math.floor(((page - 1) * PAGE) / BATCH) * BATCH;
    const isKnown = JSON.stringify(search) === JSON.stringify(this.#search);
    const isFetched = isKnown && skip === this.#skip;
    if (!isKnown) this.clear();
    if (!isFetched) this.#batch = [];
    [this.#search, this.#skip, this.#page] = [search, skip, page];
    this.#answers.clear();
    this.#draw();
    if (isFetched) return;

    const outcome = await this.desk.run(
      "solve",
      { ...search, skip, take: BATCH, count: this.#outcome === null },
      {
        label: "Searching",
        command: searchCommand(search),
        onAnswer: (answer) => {
          this.#batch.push(answer);
          this.#draw();
        },
      },
    );
    this.#outcome ??= outcome;
    this.#draw();
  }

  #draw(): void {
    const first = (this.#page - 1) * PAGE;
    const onPage = this.#batch.slice(first - this.#skip, first - this.#skip + PAGE);
    onPage.slice(this.#answers.length).forEach((answer) => this.#answers.add(answer));

    const convention = this.#search?.fixed ? "fixed" : "distinct";
    const total = this.#outcome?.[convention] ?? null;
    const seen = this.#batch.length && this.#skip + this.#batch.length;
    const hasNext =
      total === null
        ? seen > first + PAGE || this.#batch.length === BATCH
        : BigInt(total) > first + PAGE;
    const pages = total === null ? "" : ` of ${(BigInt(total) + BigInt(PAGE - 1)) / BigInt(PAGE)}`;
    this.#answers.paginate(`Page ${this.#page}${pages}`, this.#page > 1, hasNext);
    [this.#headline.textContent, this.#detail.textContent] = this.#summary(convention, seen);
  }

  #summary(convention: "fixed" | "distinct", seen: number): [string, string] {
    const { distinct = null, fixed = null, reason = null } = this.#outcome ?? {};
    if (reason !== null) return ["No answer", sentence(reason)];
    if (distinct === null || fixed === null) {
      return seen
        ? [`At least ${counted(seen, `${convention} answer`)}`, "The search is not complete."]
        : ["", ""];
    }
    const other =
      convention === "fixed"
        ? `${distinct} if rotations and reflections count once`
        : `${fixed} if rotations and reflections count as different`;
    const total = convention === "fixed" ? fixed : distinct;
    return [counted(total, `${convention} answer`), `${other}. A complete search finds no others.`];
  }
}
