"""Tuning styles that show a whole screen."""

from collections.abc import Iterator
from random import Random

from PIL import Image

from . import colours
from .board import Board
from .colours import BLACK, WHITE, mix
from .grids import Point, centre, edges, outline
from .page import Page
from .shapes import answer, shape, with_marks
from .sheet import Drawing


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
