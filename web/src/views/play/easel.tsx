// The board of a game, with the tools that colour it and cut it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { get } from "../../library/library.js";
import type { Advice, Layout } from "../../library/protocol.js";
import { type Game, united } from "../../model/state.js";
import { editGame } from "../../model/store.js";
import { type Tool, keepTool, toolFor } from "../../model/tool.js";
import { Board, type Look } from "../../widgets/board.js";
import { type Option, Tools } from "../../widgets/controls.js";
import { COMPASS, centre, path, sideToward } from "../../widgets/geometry.js";
import { emblemOf } from "./emblems.js";
import { Guides } from "./guides.js";

interface Props {
  game: Game;
  layout: Layout;
  /** How many colours to offer. */
  colours: number;
  hinted: { tiles: number[]; cuts: number[] };
  faults: number[];
  advice?: Advice;
  /** An answer is drawn alone, without the hints that led to it. */
  isAnswer: boolean;
}

/** A cut that begins on a cut rubs out instead. The knife and the rubber both remove joins. */
function apply(game: Game, layout: Layout, tool: Tool, touched: number[]): Partial<Game> {
  const isSpared = (item: number): boolean => !touched.includes(item);
  if (tool === "cut") {
    const isRubbing = game.walls.includes(touched[0] ?? -1);
    const walls = isRubbing ? game.walls.filter(isSpared) : united(game.walls, touched);
    return { walls, joins: game.joins.filter(isSpared) };
  }
  return {
    colours: layout.tiles.map((_, tile) => (isSpared(tile) ? (game.colours[tile] ?? null) : tool)),
    joins: game.joins.filter((side) => tool !== null || layout.sides[side]?.tiles.every(isSpared)),
  };
}

export function Easel({
  game,
  layout,
  colours: offered,
  hinted,
  faults,
  advice,
  isAnswer,
}: Props): JSX.Element {
  const [stroke, setStroke] = useState<number[]>([]);
  const names = get("catalogue", null).colours;
  const paints = names
    .slice(0, offered)
    .map((name, value) => ({ value, text: name, class: `paint-${value}` }));
  const tools: Option<Tool>[] = [
    ...paints,
    { value: null, text: "Rub out" },
    { value: "cut", text: "Cut" },
  ];
  const [tool, hold] = useState(() =>
    toolFor(
      game.puzzle,
      tools.map(({ value }) => value),
    ),
  );
  function setTool(tool: Tool): void {
    hold(tool);
    keepTool(game.puzzle, tool);
  }
  const use = (tool: Tool, touched: number[]): void => editGame(apply(game, layout, tool, touched));

  function press(key: string, tile: number): boolean {
    const [direction, paint] = [COMPASS[key.toLowerCase()], paints[Number(key) - 1]];
    if (direction) {
      const side = sideToward(layout, tile, direction);
      if (side !== undefined) use("cut", [side]);
    } else if (paint) {
      setTool(paint.value);
      use(paint.value, [tile]);
    } else if (key === "Delete" || key === "Backspace") {
      use(null, [tile]);
    } else {
      return false;
    }
    return true;
  }

  const { colours, walls, joins } = { ...game, ...apply(game, layout, tool, stroke) };
  const shaded = isAnswer ? [] : (advice?.tiles ?? hinted.tiles);
  const isChequered = layout.tiles.every(({ label }) => label === "w" || label === "b");
  const isBlack = (tile: number): boolean => isChequered && layout.tiles[tile]?.label === "b";
  const look = (tile: number): Look => {
    const [colour, mark] = [
      colours[tile] ?? -1,
      isChequered ? "" : (layout.tiles[tile]?.label ?? ""),
    ];
    const cuts = walls.filter((side) => layout.sides[side]?.tiles.includes(tile)).length;
    const description = [
      names[colour] ?? "no colour",
      mark && `mark ${mark}`,
      isBlack(tile) && "black",
      cuts > 0 && `${cuts} cut`,
      shaded.includes(tile) && "shaded",
      faults.includes(tile) && "at fault",
    ];
    return {
      classes: `cell paint-${colour}`,
      mark,
      emblem: emblemOf(game.puzzle, mark),
      description: description.filter(Boolean).join(", "),
    };
  };
  const shade = (name: string, tiles: number[]): JSX.Element => (
    <path
      class={name}
      d={tiles.map((tile) => `M${layout.tiles[tile]?.corners.join("L") ?? ""}Z`).join("")}
    />
  );
  // Grey over a colour would make it muddy, so a coloured black square has a dark spot instead.
  const blacks = [...layout.tiles.keys()].filter(isBlack);
  const isBare = (tile: number): boolean => (colours[tile] ?? null) === null;
  const coloured = blacks.filter((tile) => !isBare(tile));
  const spot = (tile: number): string => `M${centre(layout, tile).join()}h0`;
  const lines = (name: string, sides: number[]): JSX.Element => (
    <path class={name} d={path(layout.sides.filter((_, side) => sides.includes(side)))} />
  );
  const link = (tiles: number[]): string =>
    `M${tiles.map((tile) => centre(layout, tile)).join("L")}`;
  const across = (name: string, sides: number[] = []): JSX.Element => (
    <path class={name} d={sides.map((side) => link(layout.sides[side]?.tiles ?? [])).join("")} />
  );
  const borders = layout.sides.filter(
    ({ tiles: [a, b] }) => (colours[a] ?? -1) !== (colours[b] ?? -1),
  );
  const round = [...layout.sides, ...layout.rim].filter(
    ({ tiles: [a, b] }) => faults.includes(a) !== (a !== b && faults.includes(b)),
  );
  return (
    <div class="stack easel">
      <Tools label="Tool" options={tools} value={tool} set={setTool} />
      <Board
        layout={layout}
        label="The puzzle’s board"
        look={look}
        target={tool === "cut" ? "sides" : "tiles"}
        onPreview={setStroke}
        onStroke={(touched) => use(tool, touched)}
        onSlide={(tile) => use(tool, [tile])}
        onKey={press}
      >
        {shade("black", blacks.filter(isBare))}
        {shade("black covered", coloured)}
        <path class="wall" d={path(layout.rim)} />
        <g class="moves">
          <path class="black spot" d={coloured.map(spot).join("")} />
          {shade("hinted", shaded)}
          {!isAnswer && across("join", joins)}
          <path class="wall" d={path(borders)} />
          {lines(isAnswer ? "cut" : "hint", hinted.cuts)}
          {lines("cut", walls)}
          {!isAnswer && (
            <>
              <path class="link old" d={advice?.old_links.map(link).join("")} />
              {lines("hint", advice?.cuts ?? [])}
              {across("join new", advice?.joins)}
              <path class="link" d={advice?.links.map(link).join("")} />
              {lines("supposed wide", advice?.supposed_cuts ?? [])}
              {across("supposed", advice?.supposed_joins)}
              <Guides guides={advice?.guides.length ? advice.guides : game.guides} />
            </>
          )}
          <path class="fault" d={path(round)} />
        </g>
      </Board>
    </div>
  );
}
