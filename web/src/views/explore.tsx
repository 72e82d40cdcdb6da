// Explore: count a family on a symmetric board, and browse it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { useJob } from "../library/jobs.js";
import { ask } from "../library/library.js";
import type { Family } from "../library/protocol.js";
import { type Exploring, freshSeed } from "../model/state.js";
import { edit, move, state } from "../model/store.js";
import { BoardText, Button, Field, Menu, Tick, Undoing } from "../widgets/controls.js";
import { Desk, Refusal } from "../widgets/desk.js";
import { Gallery, PAGE, lastPage } from "../widgets/gallery.js";
import { Answers } from "../widgets/pictures.js";
import { showResult } from "../widgets/reveal.js";
import { convention, counted, grouped } from "../words.js";

interface Outline {
  text: string;
  /** What a size starts with, and how it first goes on. */
  prefix: string;
  side: string;
  grid?: "hexagon";
  families: [Family, ...Family[]];
}

/** Its size is the lines of its picture. */
const TYPED: Outline = {
  text: "A shape of your own",
  prefix: "",
  side: ".#####\n######\n##..##\n##..##\n######\n#####.\n",
  families: ["halves", "thirds", "pinwheels", "sixths"],
};

const OUTLINES: [Outline, ...Outline[]] = [
  {
    text: "Square or rectangle",
    prefix: "",
    side: "6",
    families: ["halves", "quarters", "pinwheels"],
  },
  {
    text: "Hexagon of triangles",
    prefix: "hexagon:",
    side: "3",
    families: ["halves", "thirds", "sixths"],
  },
  { text: "Triangle of triangles", prefix: "triangle:", side: "6", families: ["thirds"] },
  { text: "Rhombus of triangles", prefix: "rhombus:", side: "4", families: ["halves"] },
  { text: "Aztec diamond", prefix: "aztec:", side: "4", families: ["halves", "pinwheels"] },
  {
    text: "Hexagon of hexagons",
    prefix: "hexagon:",
    side: "4",
    grid: "hexagon",
    families: ["halves", "thirds", "sixths"],
  },
];

function outlineOf({ size, grid }: Exploring): Outline {
  if (size.includes("\n")) return TYPED;
  return (
    OUTLINES.findLast((it) => size.startsWith(it.prefix) && (it.grid ?? null) === grid) ??
    OUTLINES[0]
  );
}

function Typed({ explore, set }: { explore: Exploring; set: (text: string) => void }): JSX.Element {
  const draft = explore.draft ?? explore.size;
  const type = (draft: string): void => edit({ explore: { ...explore, draft } }, "typing");
  return (
    <div class="stack">
      <BoardText text={draft} set={type} />
      <p class="help"># is a cell and a dot is none. A turn must carry the board onto itself.</p>
      <div class="row">
        <Button onClick={() => set(`${draft.trimEnd()}\n`)}>Count this board</Button>
      </div>
    </div>
  );
}

export function Explore(): JSX.Element {
  const { explore } = state.value;
  const { family, size, fixed, index } = explore;
  const outline = outlineOf(explore);
  const change = (changes: Partial<Exploring>): void =>
    edit({ explore: { ...explore, index: "1", seed: null, ...changes } });
  const browse = (changes: Partial<Exploring>): void => {
    change(changes);
    showResult();
  };
  const [bad, setBad] = useState<{ text: string; explore: Exploring } | null>(null);
  function goTo(text: string): void {
    if (!/^[0 ,_]*[1-9][0-9 ,_]*$/.test(text)) setBad({ text, explore });
    else browse({ index: String(BigInt(text.replace(/\D/g, ""))) });
  }
  return (
    <div class="view">
      <section class="panel" aria-label="The board">
        <div class="row">
          <Menu
            label="Board"
            options={[...OUTLINES, TYPED].map((value) => ({ value, text: value.text }))}
            value={outline}
            set={({ prefix, side, grid = null, families }) =>
              change({
                size: prefix + side,
                grid,
                family: families.includes(family) ? family : families[0],
              })
            }
          />
        </div>
        <div class="row">
          {outline !== TYPED && (
            <>
              of size
              <Field
                label="Size"
                class="short"
                value={size.slice(outline.prefix.length)}
                set={(side) => change({ size: side.includes(":") ? side : outline.prefix + side })}
              />
            </>
          )}
          in
          <Menu
            label="Pieces"
            options={[...new Set([...outline.families, family])].map((value) => ({
              value,
              text: value,
            }))}
            value={family}
            set={(family) => change({ family })}
          />
        </div>
        {outline === TYPED ? (
          <Typed explore={explore} set={(size) => browse({ size, draft: null })} />
        ) : (
          <p class="help">A size is a side, such as 8. Halves also take two sides, such as 6x10.</p>
        )}
        <Tick is={fixed} set={(fixed) => change({ fixed })}>
          Count turned and mirrored copies too
        </Tick>
        <div class="row">
          Go to no.
          <Field label="Go to no." class="wide" value={index} set={goTo} />
        </div>
        <div class="row">
          <Button isMain onClick={() => browse({ seed: freshSeed() })}>
            At random
          </Button>
          <Undoing />
        </div>
        {bad?.explore === explore && (
          <p class="message" role="alert">
            The ways are numbered from 1, so “{bad.text}” is not one of them. Type a whole number.
          </p>
        )}
      </section>
      <Listing {...explore} />
    </div>
  );
}

function Listing(explore: Exploring): JSX.Element {
  const { family, size, grid, fixed, index, seed } = explore;
  const kind = { family, grid, convention: fixed ? ("fixed" as const) : null };
  const question = ask("question", { family, size, grid });
  const count = useJob("count", question.reply ? { ...kind, sizes: [size] } : null);
  const term = count.reply?.results[0];
  const total = term ? BigInt(term.count) : null;
  const isPastEnd = total !== null && BigInt(index) > total && index !== "1" && seed === null;
  const first = isPastEnd ? lastPage(total) : BigInt(index);
  const limit = Math.min(PAGE, Number((total ?? 0n) - first + 1n));
  const entries = seed === null ? { from: String(first), limit } : { sample: PAGE, seed };
  const pictures = useJob("list", total ? { ...kind, size, ...entries } : null);
  return (
    <section id="result" class="stack" tabIndex={-1} aria-label="The result">
      <div role="status">
        <p class="question">{question.reply}</p>
        {term && (
          <>
            <h2>{counted(term.count, "way")}</h2>
            <p class="help">
              {convention(fixed, term.distinct, term.fixed)} {count.notices.join(" ")}
            </p>
          </>
        )}
      </div>
      {isPastEnd && (
        <p class="message" role="alert">
          There is no number {index}: they run from 1 to {grouped(total)}. Here are the last.
        </p>
      )}
      {question.error !== undefined && <Refusal {...question} />}
      <Desk jobs={[count, pictures]} doing={term ? "Drawing" : "Counting"} />
      {seed !== null && term && (
        <>
          <nav class="pager" aria-label="Pages of answers">
            <Button onClick={() => move({ explore: { ...explore, seed: null } })}>In order</Button>
            <span>A sample of the {grouped(term.count)}</span>
            <Button onClick={() => edit({ explore: { ...explore, seed: freshSeed() } })}>
              Another sample
            </Button>
          </nav>
          <Answers answers={pictures.answers} />
        </>
      )}
      {seed === null && term && (
        <Gallery
          answers={pictures.answers}
          first={first}
          total={total}
          onTurn={(to) => move({ explore: { ...explore, index: String(to) } })}
        />
      )}
    </section>
  );
}
