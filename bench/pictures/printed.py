"""Tuning styles that show a whole printed page."""

from itertools import cycle
from random import Random

from PIL import Image

from . import colours
from .colours import BLACK, WHITE, mix
from .grids import Point, centre, edges, outline, walls
from .page import Page
from .shapes import answer, shape, with_marks
from .sheet import PROSE, Drawing, Sheet

NEWS = (
    "The council agreed on Tuesday to mend the old bridge before the winter, after a long debate "
    "about the cost. Traders in the market square said that they were glad of the news. Work is "
    "due to begin in May, and buses will run by way of the mill until it ends."
)


def kangaroo(rng: Random) -> Drawing:
    """A garden with little pictures in it, between a question and its five choices."""
    kinds = rng.sample(["apple", "tree", "house", "flower"], rng.choice([0, 1, 1, 2]))
    board = shape(rng, least=8)
    board = with_marks(rng, board, len(kinds)) if kinds else board
    page = Page(rng, board, WHITE, (1, 7, 1, 4), least_ems=26, least_cell=30)
    (left, top, right, bottom), em = page.content, page.em
    page.say((left, top + em / 2), "Mathematical Kangaroo", BLACK)
    page.say((right, top + em / 2), f"Grades {rng.choice(['3-4', '5-6'])}", BLACK, "rm")
    page.lines([((left, top + 1.4 * em), (right, top + 1.4 * em))], page.thin, BLACK)
    question = (
        f"{rng.randint(1, 24)}. Anna divides the garden below along the lines into parts of the "
        "same shape. In how many ways can she do this?"
    )
    page.flow((left, top + 2.2 * em, right, -0.8 * em), iter(question.split()), BLACK)
    page.fill(board.cells, rng.choice([WHITE, (222, 240, 200), (255, 243, 196), (226, 226, 226)]))
    page.lines(edges(board), page.thin * rng.choice([1, 1.5]), BLACK)
    for cell, symbol in board.cells.items():
        if symbol != "#":
            _picture(page, centre(cell), kinds["AB".index(symbol)])
    first = rng.randint(1, 6)
    for i, letter in enumerate("ABCDE"):
        page.say((left + (right - left) * i / 5, bottom - em), f"({letter}) {first + i}", BLACK)
    return page.done()


def newspaper(rng: Random) -> Drawing:
    """A boxed puzzle among columns of news, with the other side showing faintly through."""
    board = shape(rng, least=9)
    has_pearls = rng.random() < 0.5
    board = with_marks(rng, board, 2) if has_pearls else board
    newsprint, ink = colours.hls(0.12, rng.uniform(0.84, 0.91), 0.2), (38, 36, 36)
    before, after = rng.choice([(14, 1.5), (1.5, 14), (14, 14)])
    page = Page(rng, board, newsprint, (before, 5, after, 11), least_ems=16)
    (x0, y0, x1, y1), em, news = page.bounds, page.em, cycle(NEWS.split())
    page.flow(page.bounds, news, mix(newsprint, ink, 0.05))
    page.image.paste(page.image.transpose(Image.Transpose.FLIP_LEFT_RIGHT))
    left, top, right, _ = page.content
    left, right = left + (before - 1.5) * em, right - (after - 1.5) * em
    foot = board.height + 5.6 * em
    page.panel((left, top, right, foot), None, rim=ink)
    page.panel((left, top, right, top + 2.8 * em), rng.choice([ink, (170, 45, 45), (35, 80, 130)]))
    page.say((left + em, top + 1.4 * em), f"DIVIDE No {rng.randint(9, 4000)}", newsprint, ems=1.6)
    rules = left + 0.7 * em, board.height + 1.3 * em, right - 0.7 * em, foot - 0.4 * em
    page.flow(rules, iter(PROSE.split(".")[0].split() + ["by", "tomorrow."]), ink)
    page.flow((left, foot + em, right, y1), news, ink)
    for start, end in [(x0 + 0.5 * em, left - em), (right + em, x1 - 0.5 * em)]:
        if end - start > 11 * em:
            page.flow((start, y0, end, y1), news, ink)
    if rng.random() < 0.4:
        page.fill(board.cells, mix(newsprint, colours.strong(rng), 0.22))
    page.lines(edges(board), page.thin, ink)
    page.lines(outline(board), page.bold, ink)
    for cell, symbol in board.cells.items():
        if symbol != "#":
            page.disc(centre(cell), 0.33, ink if symbol == "A" else newsprint)
            page.disc(centre(cell), 0.33, ink, max(page.thin, 0.04))
    return page.done()


def answer_book(rng: Random) -> Drawing:
    """A page of solutions. Pieces have bold walls, and screens of grey, dots or stripes."""
    board, ink = answer(rng), (24, 22, 22)
    page = Page(rng, board, colours.paper(rng), (1, 7.5, 1, 7), least_ems=22, least_cell=30)
    (left, top, right, bottom), em, number = page.content, page.em, rng.randint(2, 300)
    page.say(((left + right) / 2, top + em / 2), "S O L U T I O N S", ink, "mm")
    page.say((right, top + em / 2), str(rng.randint(90, 260)), ink, "rm")
    words = f"{number}. The figure shows where the cuts are made. The reader may look for others."
    page.flow((left, top + 2.6 * em, right, -em), iter(words.split()), ink)
    page.say((board.width / 2, board.height + 1.6 * em), f"Fig. {number}", ink, "mm")
    page.flow((left, board.height + 3.2 * em, right, bottom), iter(PROSE.split()), ink)
    screens = ["plain", "pale", "grey", "dark", "dots", "stripes"]
    pieces = sorted(set(board.cells.values()))
    screen_of = dict(zip(pieces, rng.sample(screens, len(pieces)), strict=True))
    for (r, c), piece in board.cells.items():
        screen, steps = screen_of[piece], [(i + 0.5) / 5 for i in range(5)]
        tone = {"pale": 0.12, "grey": 0.27, "dark": 0.43}.get(screen, 0)
        page.fill([(r, c)], mix(page.ground, ink, tone))
        if screen == "dots":
            for spot in [(c + i, r + j) for i in steps for j in steps]:
                page.disc(spot, 0.025, mix(ink, page.ground, 0.3))
        elif screen == "stripes":
            above = [((c + i, r), (c, r + i)) for i in (0.25, 0.5, 0.75, 1)]
            below = [((c + i, r + 1), (c + 1, r + i)) for i in (0.25, 0.5, 0.75)]
            page.lines(above + below, 1 / page.cell, mix(ink, page.ground, 0.3))
    page.lines(edges(board), page.thin, ink)
    page.lines(outline(board) + walls(board), page.bold, ink)
    return page.done()


def _picture(sheet: Sheet, middle: Point, kind: str) -> None:
    x, y = middle
    brown, green = (110, 70, 35), (35, 130, 55)
    if kind == "apple":
        sheet.lines([((x, y - 0.1), (x + 0.03, y - 0.3))], 0.05, brown)
        for side in (-0.07, 0.07):
            sheet.disc((x + side, y + 0.07), 0.22, (215, 40, 40))
        sheet.disc((x + 0.13, y - 0.24), 0.07, green)
    elif kind == "tree":
        sheet.lines([((x, y), (x, y + 0.28))], 0.1, brown)
        for tip, half in [(y - 0.35, 0.2), (y - 0.16, 0.28)]:
            sheet.polygon([(x, tip), (x + half, tip + 0.34), (x - half, tip + 0.34)], green)
    elif kind == "house":
        sheet.lines([((x, y + 0.1), (x, y + 0.1))], 0.42, (90, 140, 210))
        sheet.polygon([(x, y - 0.34), (x + 0.32, y - 0.06), (x - 0.32, y - 0.06)], (170, 60, 40))
        sheet.lines([((x, y + 0.14), (x, y + 0.25))], 0.11, brown)
    else:
        for dx, dy in [(0, -0.2), (0.19, -0.06), (0.12, 0.16), (-0.12, 0.16), (-0.19, -0.06)]:
            sheet.disc((x + dx, y + dy), 0.12, (200, 80, 180))
        sheet.disc(middle, 0.1, (255, 210, 40))
