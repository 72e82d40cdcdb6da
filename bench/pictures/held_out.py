"""Styles that are kept out of the reader's tuning. If you tune the reader, stop reading here."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from PIL import Image, ImageDraw

from . import colours
from .board import Board, Cell
from .colours import BLACK, WHITE, Colour, mix
from .grids import Point, centre, edges, outline, walls
from .shapes import answer, shape, with_marks
from .sheet import PROSE, Drawing, Sheet, Style, font

Box = tuple[float, float, float, float]

NEWS = (
    "The council agreed on Tuesday to mend the old bridge before the winter, after a long debate "
    "about the cost. Traders in the market square said that they were glad of the news. Work is "
    "due to begin in May, and buses will run by way of the mill until it ends."
)


class Page(Sheet):
    """A sheet whose style writes its own text. `around` is the room on each side, in ems."""

    def __init__(
        self,
        rng: Random,
        board: Board,
        ground: Colour,
        around: Box,
        *,
        least_ems: float = 0,
        least_cell: int = 26,
    ) -> None:
        self._around, self._least_ems = around, least_ems
        super().__init__(rng, board, ground, least_cell=least_cell)

    def _lay_out(self, left: float, top: float, right: float, bottom: float) -> Box:
        self.em = max(12 / self.cell, self.rng.uniform(0.035, 0.05) * max(right, bottom))
        spare = max(0, self._least_ems * self.em - right) / 2
        a, b, c, d = (side * self.em for side in self._around)
        self.content = left - a - spare, top - b, right + c + spare, bottom + d
        return self.content

    def panel(
        self, box: Box, fill: Colour | None, radius: float = 0, rim: Colour | None = None
    ) -> None:
        corners = self.at(box[:2]), self.at(box[2:])
        self.pen.rounded_rectangle(
            corners, round(radius * self.cell * self.scale), fill, rim, self.scale
        )

    def length(self, words: str) -> float:
        return float(font(self.pixels(self.em)).getlength(words)) / self.cell / self.scale

    def say(
        self, point: Point, words: str, colour: Colour, anchor: str = "lm", ems: float = 1
    ) -> None:
        self.write(point, words, self.em * ems, colour, anchor)

    def flow(self, box: Box, words: Iterator[str], colour: Colour) -> None:
        """Set justified lines until the box is full or the words run out."""
        left, y, right, bottom = box
        word = next(words, "")
        while word and y + self.em <= bottom:
            line, word = [word], next(words, "")
            while word and self.length(" ".join([*line, word])) <= right - left:
                line.append(word)
                word = next(words, "")
            slack = right - left - sum(map(self.length, line))
            x, gap = left, min(slack / max(1, len(line) - 1), self.em * (0.9 if word else 0.3))
            for each in line:
                self.say((x, y), each, colour, "la")
                x += self.length(each) + gap
            y += self.em * 1.25

    def wash(self, first: Colour, last: Colour, cells: list[Cell] | None = None) -> None:
        """Shade from top to bottom, over these cells or over the whole page."""
        size = self.image.size
        ramp = Image.linear_gradient("L").resize(size, Image.Resampling.BILINEAR)
        paint = Image.composite(Image.new("RGB", size, last), Image.new("RGB", size, first), ramp)
        mask = Image.new("L", size, 0 if cells else 255)
        for r, c in cells or []:
            ImageDraw.Draw(mask).rectangle((self.at((c, r)), self.at((c + 1, r + 1))), 255)
        self.image.paste(paint, mask=mask)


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


def geogebra(rng: Random) -> Drawing:
    """A translucent polygon with named vertices, on a grid with numbered axes."""
    board = shape(rng)
    page = Page(rng, board, WHITE, (9, 3, 3, 8), least_cell=32)
    (x0, y0, x1, y1), em = page.bounds, min(page.em, 0.4)
    colour = rng.choice([(153, 51, 0), (21, 101, 192), (199, 68, 64), (56, 140, 70)])
    opacity, hair = rng.uniform(0.12, 0.35), 1 / page.cell
    if page.cell >= 40 and rng.random() < 0.6:
        fifths = [i / 5 for i in range(-150, 200)]
        page.lines([((i, y0), (i, y1)) for i in fifths if x0 < i < x1], hair, (238, 238, 238))
        page.lines([((x0, i), (x1, i)) for i in fifths if y0 < i < y1], hair, (238, 238, 238))
    page.rule((160, 160, 160))
    for r, c in board.cells:
        box = *page.at((c, r)), *page.at((c + 1, r + 1))
        under = page.image.crop(box)
        page.image.paste(Image.blend(under, Image.new("RGB", under.size, colour), opacity), box)
    ox = -rng.randint(1, max(1, min(3, int(-x0 - 1))))
    oy = board.height + rng.randint(1, max(1, min(3, int(y1 - board.height - 1))))
    grey = (50, 50, 50)
    page.lines([((ox, y0), (ox, y1)), ((x0, oy), (x1, oy))], page.thin * 1.3, grey)
    page.polygon([(x1, oy), (x1 - 0.25, oy - 0.1), (x1 - 0.25, oy + 0.1)], grey)
    page.polygon([(ox, y0), (ox - 0.1, y0 + 0.25), (ox + 0.1, y0 + 0.25)], grey)
    for x in set(range(int(x0), int(x1))) - {ox}:
        page.write((x, oy + 0.1), str(x - ox), em, grey, "ma")
    for y in set(range(int(y0) + 1, int(y1) + 1)) - {oy}:
        page.write((ox - 0.12, y), str(oy - y), em, grey, "rm")
    page.lines(outline(board), page.bold * 0.8, colour)
    vertices = list(_vertices(board))
    has_names = len(vertices) <= 26 and rng.random() < 0.7
    for i, (spot, (dx, dy)) in enumerate(vertices if rng.random() < 0.8 else []):
        radius = max(3.5 / page.cell, page.bold * 0.8)
        page.disc(spot, radius, (77, 77, 255))
        page.disc(spot, radius, BLACK, hair)
        if has_names:
            beside = spot[0] + dx * 0.26, spot[1] + dy * 0.28
            page.write(beside, chr(ord("A") + i), em, (77, 77, 255))
    return page.done()


def website(rng: Random) -> Drawing:
    """A puzzle with numbers for clues in a browser, with a menu and buttons. It may be dark."""
    digits = rng.sample("234567", rng.choice([0, 1, 2, 3]))
    board = shape(rng, least=9)
    board = with_marks(rng, board, len(digits)) if digits else board
    is_dark = rng.random() < 0.4
    ground = (30, 31, 35) if is_dark else rng.choice([WHITE, (238, 238, 238), (232, 238, 246)])
    page = Page(rng, board, ground, (11, 9.5, 3, 5), least_ems=17)
    (x0, y0, x1, y1), em = page.bounds, page.em
    ink, brand = (225, 225, 228) if is_dark else (25, 25, 25), mix(colours.strong(rng), BLACK, 0.3)
    page.panel((x0, y0, x1, y0 + 2.6 * em), mix(ground, ink, 0.14))
    for i, light in enumerate([(255, 95, 86), (255, 189, 46), (39, 201, 63)]):
        page.disc((x0 + (1.2 + 1.3 * i) * em, y0 + 1.3 * em), 0.4 * em, light)
    page.panel((x0 + 6 * em, y0 + 0.45 * em, x1 - 2 * em, y0 + 2.15 * em), ground, 0.8 * em)
    page.say((x0 + 7 * em, y0 + 1.3 * em), f"puzzles.example/{rng.randint(100, 9999)}", ink)
    page.panel((x0, y0 + 2.6 * em, x1, y0 + 5.6 * em), brand)
    page.say((x0 + em, y0 + 4.1 * em), "Daily Logic", WHITE, ems=1.5)
    page.say((x1 - em, y0 + 4.1 * em), "Rules     Scores     Log in", WHITE, "rm")
    page.panel((x0, y0 + 5.6 * em, x0 + 8 * em, y1), mix(ground, ink, 0.07))
    for i, link in enumerate(["Easy", "Normal", "Hard", "Weekly", "Archive"]):
        page.say((x0 + em, y0 + (7.2 + 1.8 * i) * em), link, mix((40, 100, 230), ink, 0.25))
    middle = board.width / 2
    page.say((middle, -2 * em), f"Time 0{rng.randint(0, 9)}:{rng.randint(10, 59)}", ink, "mm")
    page.fill(board.cells, mix(ground, ink, 0.14) if is_dark else WHITE)
    page.lines(edges(board), page.thin, mix(ground, ink, 0.45))
    page.lines(outline(board), page.bold, ink)
    for cell, symbol in board.cells.items():
        if symbol != "#":
            page.write(centre(cell), digits["ABC".index(symbol)], 0.62, ink)
    for i, label in enumerate(["Check", "Restart", "Print"]):
        x, y = middle + (i - 1) * 5.6 * em, board.height + 3 * em
        button = x - 2.5 * em, y - 0.9 * em, x + 2.5 * em, y + 0.9 * em
        page.panel(button, mix(ground, ink, 0.1), 0.25 * em, mix(ground, ink, 0.5))
        page.say((x, y), label, ink, "mm")
    return page.done()


def phone(rng: Random) -> Drawing:
    """A phone's whole screen, with sunken sockets on a bright ground and sometimes jewels."""
    kinds = rng.choice([0, 0, 1, 2])
    board = shape(rng, "any", least=8)
    board = with_marks(rng, board, kinds) if kinds else board
    hue = rng.random()
    first, last = colours.hls(hue, 0.56, 0.55), colours.hls(hue + 0.08, 0.46, 0.55)
    page = Page(rng, board, mix(first, last, 0.5), (0.3, 14, 0.3, 15), least_ems=19)
    (x0, y0, x1, y1), em, middle = page.bounds, page.em, board.width / 2
    page.wash(first, last)
    deep = colours.hls(hue, 0.2, 0.45)
    page.say((x0 + 1.5 * em, y0 + 1.2 * em), f"{rng.randint(7, 22)}:{rng.randint(10, 59)}", WHITE)
    page.panel((x1 - 3 * em, y0 + 0.8 * em, x1 - 1.3 * em, y0 + 1.6 * em), WHITE, 0.2 * em)
    for i in range(4):
        x = x1 - (5.4 - 0.45 * i) * em
        page.panel((x, y0 + (1.3 - 0.18 * i) * em, x + 0.28 * em, y0 + 1.6 * em), WHITE)
    page.say((middle, y0 + 4.5 * em), f"LEVEL {rng.randint(2, 400)}", WHITE, "mm", 2)
    bar = middle - 7 * em, y0 + 6.8 * em, middle + 7 * em, y0 + 7.6 * em
    page.panel(bar, deep, 0.4 * em)
    page.panel((*bar[:2], middle + rng.uniform(-5, 5) * em, bar[3]), (255, 214, 60), 0.4 * em)
    inset, radius = max(1.5 / page.cell, rng.uniform(0.03, 0.06)), rng.uniform(0.08, 0.2)
    jewels = rng.sample([(255, 205, 50), (90, 225, 255), (255, 105, 150)], kinds)
    for (r, c), symbol in board.cells.items():
        page.tile((r, c), mix(deep, BLACK, 0.45), inset, radius)
        page.panel((c + inset, r + inset + 0.07, c + 1 - inset, r + 1 - inset), deep, radius)
        if symbol != "#":
            (x, y), jewel = centre((r, c)), jewels["AB".index(symbol)]
            if symbol == "A":
                page.polygon([(x, y - 0.3), (x + 0.26, y), (x, y + 0.3), (x - 0.26, y)], jewel)
                page.polygon([(x, y - 0.3), (x, y), (x - 0.26, y)], mix(jewel, WHITE, 0.55))
            else:
                page.disc((x, y), 0.26, jewel)
                page.disc((x - 0.08, y - 0.09), 0.07, WHITE)
    for i, sign in enumerate("<?+"):
        spot = middle + (i - 1) * 6 * em, y1 - 8.5 * em
        page.disc(spot, 1.7 * em, WHITE)
        page.say(spot, sign, deep, "mm", 2)
    page.panel((x0, y1 - 4.5 * em, x1, y1), (245, 245, 245))
    page.say((middle, y1 - 2.8 * em), "Remove adverts for 1.99", (70, 70, 70), "mm")
    page.panel((middle - 4 * em, y1 - em, middle + 4 * em, y1 - 0.65 * em), BLACK, 0.15 * em)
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


def slide(rng: Random) -> Drawing:
    """Squares with a gradient fill beside a list, under a title. The theme may be dark."""
    board, is_dark, is_left = shape(rng, "any"), rng.random() < 0.45, rng.random() < 0.35
    accent = rng.choice([(68, 114, 196), (237, 125, 49), (90, 160, 70), (30, 160, 170)])
    ground = colours.night(rng) if is_dark else WHITE
    page = Page(rng, board, ground, (2, 7, 23, 5) if is_left else (23, 7, 2, 5))
    (x0, y0, x1, y1), em = page.bounds, page.em
    page.wash(ground, mix(ground, accent, rng.choice([0, 0.12])))
    title = rng.choice(["A dissection problem", "Warm-up: equal pieces", "Can you cut it?"])
    if has_band := rng.random() < 0.5:
        page.panel((x0, y0, x1, y0 + 4.6 * em), mix(accent, BLACK, 0.45))
    else:
        page.panel((x0 + 2 * em, y0 + 4.2 * em, x1 - 2 * em, y0 + 4.4 * em), accent)
    page.say((x0 + 2 * em, y0 + 2.4 * em), title, WHITE if has_band else page.ink, ems=2.1)
    x = board.width + 3 * em if is_left else x0 + 2 * em
    points = ["Cut along the grid lines", "Make all the pieces alike", "Work with a partner"]
    for i, words in enumerate(points):
        page.disc((x + 0.3 * em, (0.5 + 2.4 * i) * em), 0.25 * em, accent)
        page.say((x + 1.4 * em, (0.5 + 2.4 * i) * em), words, page.ink, ems=1.35)
    page.wash(mix(accent, WHITE, 0.5), mix(accent, BLACK, 0.2), list(board.cells))
    page.lines(edges(board), page.thin * 1.4, rng.choice([WHITE, mix(accent, BLACK, 0.5)]))
    quiet = mix(page.ink, ground, 0.4)
    page.say((x0 + 2 * em, y1 - 1.2 * em), "Maths circle, autumn term", quiet)
    page.say((x1 - 2 * em, y1 - 1.2 * em), f"{rng.randint(2, 24)} / 24", quiet, "rm")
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


def answer_app(rng: Random) -> Drawing:
    """A solved level. Each piece is one rounded shape with seams, apart from the others."""
    board = answer(rng, "any")
    ground = colours.night(rng) if rng.random() < 0.6 else mix(colours.tint(rng), WHITE, 0.88)
    page = Page(rng, board, ground, (1, 7, 1, 5.5), least_ems=12)
    em, middle, cells = page.em, board.width / 2, board.cells
    shade = 0.15 if sum(ground) > 380 else 0
    palette = [mix(each, BLACK, shade) for each in colours.palette(rng, len(set(cells.values())))]
    gap, radius = max(1.5 / page.cell, rng.uniform(0.035, 0.07)), rng.uniform(0.1, 0.22)
    for (r, c), piece in cells.items():
        for tall, wide in [(1, 1), (1, 2), (2, 1), (2, 2)]:
            if all(cells.get((r + i, c + j)) == piece for i in range(tall) for j in range(wide)):
                box = c + gap, r + gap, c + wide - gap, r + tall - gap
                page.panel(box, palette["ABCDEF".index(piece)], radius)
    for ((xa, ya), (xb, yb)), pair in edges(board).items():
        if len(pair) == 2 and cells[pair[0]] == cells[pair[1]]:
            dx, dy = (xb - xa) * (gap + page.thin), (yb - ya) * (gap + page.thin)
            seam = mix(palette["ABCDEF".index(cells[pair[0]])], BLACK, 0.45)
            page.lines([((xa + dx, ya + dy), (xb - dx, yb - dy))], page.thin, seam)
    page.say((middle, -5.8 * em), rng.choice(["Solved!", "Well done!"]), page.ink, "mm", 1.9)
    for i in (-1, 0, 1):
        page.mark((middle + 2.4 * i * em, -3 * em), "star", 0.8 * em, (250, 190, 30))
    y = board.height + 3.6 * em
    page.panel((middle - 5 * em, y - 1.2 * em, middle + 5 * em, y + 1.2 * em), page.ink, 1.2 * em)
    page.say((middle, y), "Next level", ground, "mm", 1.2)
    return page.done()


def _vertices(board: Board) -> Iterator[tuple[Point, Point]]:
    """The corners of the outline, each with a diagonal that leads off the board."""
    for x, y in sorted({point for edge in outline(board) for point in edge}):
        ways = [(dx, dy) for dx in (-1, 1) for dy in (-1, 1)]
        free = [(i, j) for i, j in ways if (int(y) + j // 2, int(x) + i // 2) not in board.cells]
        if len(free) % 2:
            yield (x, y), (sum(i for i, _ in free), sum(j for _, j in free))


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


STYLES: dict[str, Style] = {
    style.__name__.replace("_", "-"): style
    for style in [kangaroo, geogebra, website, phone, newspaper, slide, answer_book, answer_app]
}
