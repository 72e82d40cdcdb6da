"""The drawn styles on which the reader may be tuned."""

from random import Random

from PIL import Image, ImageDraw

from . import colours
from .board import Cell
from .colours import BLACK, WHITE, mix
from .grids import centre, edges, outline, walls
from .shapes import answer, shape, shows_its_pitch, stepped_shape, with_cuts, with_marks
from .sheet import Drawing, Sheet


def shaded(rng: Random, grid: str = "square") -> Drawing:
    board = shape(rng, "any", grid)
    sheet = Sheet(rng, board)
    has_pale_lines = rng.random() < 0.2
    sheet.fill(board.cells, colours.strong(rng) if has_pale_lines else colours.tint(rng))
    sheet.lines(edges(board), sheet.thin, sheet.ground if has_pale_lines else None)
    if rng.random() < 0.3:
        sheet.lines(outline(board), sheet.bold)
    return sheet.done()


def ruled(rng: Random, grid: str = "square") -> Drawing:
    sheet = Sheet(rng, shape(rng, "wide", grid))
    sheet.lines(edges(sheet.board), sheet.thin * rng.choice([1, 1, 1, 2]))
    return sheet.done()


def paper_outline(rng: Random) -> Drawing:
    sheet = Sheet(rng, shape(rng), room=0.4, bleeds=True)
    sheet.rule(colours.ruling(rng))
    sheet.lines(outline(sheet.board), sheet.bold)
    return sheet.done()


def paper_shaded(rng: Random) -> Drawing:
    sheet = Sheet(rng, shape(rng, "any"), room=1, bleeds=True)
    ruling, fill = colours.ruling(rng), rng.choice([colours.tint, colours.strong])(rng)
    sheet.rule(ruling)
    sheet.fill(sheet.board.cells, fill)
    sheet.lines(edges(sheet.board), sheet.thin, mix(fill, BLACK, 0.3))
    return sheet.done()


def framed_shaded(rng: Random) -> Drawing:
    """Blank cells lie all round, or the shaded ones could be the blocks of a crossword."""
    board, room = shape(rng, "any"), rng.randint(1, 2)
    sheet = Sheet(rng, board, room=room)
    left, top, right, bottom = (rng.randint(1, room) for _ in range(4))
    sheet.fill(board.cells, colours.tint(rng))
    box = -left, -top, board.width + right, board.height + bottom
    sheet.rule(mix(sheet.ink, WHITE, rng.choice([0, 0, 0.3])), box)
    return sheet.done()


def marked(rng: Random) -> Drawing:
    pools = [["disc", "ring", "cross", "star", rng.choice("AKLT")]] * 2 + [list("AHKLSTW")]
    kinds = rng.sample(rng.choice(pools), rng.randint(1, 3))
    sheet = Sheet(rng, with_marks(rng, shape(rng, least=8), len(kinds)), least_cell=24)
    _rule_and_outline(sheet)
    radius, is_coloured = rng.uniform(0.22, 0.32), rng.random() < 0.3
    inks = [mix(colours.strong(rng), BLACK, 0.2) if is_coloured else sheet.ink for _ in kinds]
    for cell, symbol in sheet.board.cells.items():
        if symbol != "#":
            index = "ABC".index(symbol)
            sheet.mark(centre(cell), kinds[index], radius, inks[index])
    return sheet.done()


def tiles(rng: Random) -> Drawing:
    is_dark = rng.random() < 0.55
    ground = colours.night(rng) if is_dark else mix(colours.tint(rng), WHITE, 0.85)
    sheet = Sheet(rng, shape(rng, "any"), ground)
    colour = colours.tint(rng) if is_dark else colours.strong(rng)
    inset = max(1.5 / sheet.cell, rng.uniform(0.025, 0.09))
    radius = rng.choice([0, rng.uniform(0.05, 0.22)])
    for cell in sheet.board.cells:
        sheet.tile(cell, colour, inset, radius)
    return sheet.done()


def chequered(rng: Random) -> Drawing:
    """Light squares that have the paper's colour need lines, and can show no small hole."""
    is_printed = rng.random() < 0.5
    board = shape(rng, "wide" if is_printed else "any")
    sheet = Sheet(rng, board)
    if is_printed:
        dark = rng.choice([colours.tint(rng), mix(sheet.ink, WHITE, 0.3)])
    else:
        light = colours.tint(rng)
        dark = mix(light, colours.ink(rng), rng.uniform(0.35, 0.7))
        sheet.fill(board.cells, light)
    sheet.fill(_alternate(sheet), dark)
    if is_printed or rng.random() < 0.3:
        sheet.lines(edges(board), sheet.thin)
    if rng.random() < 0.4:
        sheet.lines(outline(board), sheet.bold)
    return sheet.done()


def hatched(rng: Random) -> Drawing:
    """Every cell is hatched, or every other one as in an old book."""
    is_full = rng.random() < 0.5
    sheet = Sheet(rng, shape(rng, "any" if is_full else "none"), least_cell=26)
    _hatch(sheet, list(sheet.board.cells) if is_full else _alternate(sheet))
    sheet.lines(edges(sheet.board), sheet.thin * 1.3)
    if rng.random() < 0.5:
        sheet.lines(outline(sheet.board), sheet.bold)
    return sheet.done()


def silhouette(rng: Random) -> Drawing:
    sheet = Sheet(rng, stepped_shape(rng, "any"))
    paint = rng.choice([colours.tint, colours.strong, colours.ink])
    sheet.fill(sheet.board.cells, paint(rng))
    if paint is colours.tint and rng.random() < 0.5:
        sheet.lines(outline(sheet.board), sheet.thin * 1.5)
    return sheet.done()


def given_cuts(rng: Random) -> Drawing:
    while not (board := with_cuts(rng, shape(rng, least=9))).cuts:
        pass
    sheet = Sheet(rng, board, least_cell=22)
    if rng.random() < 0.3:
        sheet.fill(board.cells, mix(colours.tint(rng), WHITE, 0.4))
    _rule_and_outline(sheet)
    sheet.lines([e for e, cells in edges(board).items() if tuple(cells) in board.cuts], sheet.bold)
    return sheet.done()


def answer_walls(rng: Random) -> Drawing:
    sheet = Sheet(rng, answer(rng), least_cell=22)
    if rng.random() < 0.25:
        sheet.fill(_alternate(sheet), mix(colours.tint(rng), WHITE, 0.4))
    _rule_and_outline(sheet)
    sheet.lines(walls(sheet.board), sheet.bold)
    return sheet.done()


def answer_colours(rng: Random) -> Drawing:
    board = answer(rng, "any")
    sheet = Sheet(rng, board)
    palette = colours.palette(rng, len(set(board.cells.values())))
    for cell, piece in board.cells.items():
        sheet.fill([cell], palette["ABCDEF".index(piece)])
    if rng.random() < 0.75 or not shows_its_pitch(board):
        sheet.lines(edges(board), sheet.thin, rng.choice([sheet.ink, sheet.ink, sheet.ground]))
    return sheet.done()


def triangles(rng: Random) -> Drawing:
    return rng.choice([shaded, shaded, ruled])(rng, "triangle")


def hexagons(rng: Random) -> Drawing:
    return rng.choice([shaded, shaded, ruled])(rng, "hexagon")


def _rule_and_outline(sheet: Sheet) -> None:
    sheet.lines(edges(sheet.board), sheet.thin, mix(sheet.ink, WHITE, sheet.rng.choice([0, 0.4])))
    sheet.lines(outline(sheet.board), sheet.bold)


def _alternate(sheet: Sheet) -> list[Cell]:
    parity = sheet.rng.randrange(2)
    return [cell for cell in sheet.board.cells if sum(cell) % 2 == parity]


def _hatch(sheet: Sheet, cells: list[Cell]) -> None:
    width, height = sheet.image.size
    strokes = Image.new("RGB", (width, height), sheet.ground)
    pen = ImageDraw.Draw(strokes)
    stroke = max(1 / sheet.cell, sheet.thin * 0.6)
    gap = sheet.pixels(max(5 * stroke, sheet.rng.uniform(0.13, 0.27)))
    for lean in sheet.rng.choice([[height], [-height], [-height], [height, -height]]):
        for x in range(-height, width + height, gap):
            pen.line((x, 0, x + lean, height), sheet.ink, sheet.pixels(stroke))
    for r, c in cells:
        box = *sheet.at((c, r)), *sheet.at((c + 1, r + 1))
        sheet.image.paste(strokes.crop(box), box)
