"""Boards that are read from pictures, images and workbooks."""

import importlib
import io
import pickle
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy
import pytest
from PIL import Image, ImageDraw

import boardcut

sys.path.append(str(Path(__file__).resolve().parents[2] / "bench"))
pictures: Any = importlib.import_module("pictures")
openpyxl: Any = importlib.import_module("openpyxl")

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SHAPE = "##...\n####.\n.####\n.##.."


def tiles() -> Image.Image:
    image = Image.new("RGB", (280, 240), "white")
    for row, line in enumerate(SHAPE.splitlines(), 1):
        for column in (place for place, symbol in enumerate(line, 1) if symbol == "#"):
            box = (40 * column, 40 * row, 40 * column + 40, 40 * row + 40)
            ImageDraw.Draw(image).rectangle(box, "orange", "black")
    return image


def workbook(rows: str, colours: dict[str, str], **values: object) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row, line in enumerate(rows.splitlines(), 3):
        for column, symbol in enumerate(line, 2):
            if symbol in colours:
                fill = openpyxl.styles.PatternFill("solid", fgColor=colours[symbol])
                book.active.cell(row, column).fill = fill
    for address, value in values.items():
        book.active[address] = value
    book.save(file)
    return file.getvalue()


def test_drawn_and_photographed_boards_are_read_or_refused_and_never_misread() -> None:
    verdicts = Counter[str]()
    for place, style in enumerate(pictures.styles()[::2]):
        is_photo = place % 2 == 1 and style not in pictures.CLEAN_ONLY
        case = pictures.case(style, 1, is_photo)
        kind = boardcut.Dissection if pictures.is_answer(style) else boardcut.Board
        try:
            text = str(kind(case.data))
        except ValueError:
            verdicts["refused"] += 1
        else:
            assert pictures.same(case.truth, pictures.parse(text)), case.name
            verdicts["right"] += 1
    assert verdicts["right"] >= 2 * verdicts["refused"]


def test_a_path_an_image_and_an_array_give_the_same_board() -> None:
    image, pixels = tiles(), numpy.asarray(tiles())
    image.save("IMG_1.JPG")
    forms: list[Any] = ["IMG_1.JPG", Path("IMG_1.JPG"), image, pixels, pixels / 255]
    for given in forms + [image.convert(mode) for mode in ("L", "P", "RGBA", "CMYK")]:
        with pytest.warns(UserWarning, match="what was read from the picture"):
            board = boardcut.Board(given)
        assert str(board) == SHAPE
    assert pickle.loads(pickle.dumps(board)) == board


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_as_its_exif_data_says(orientation: int) -> None:
    undoing = "FLIP_LEFT_RIGHT ROTATE_180 FLIP_TOP_BOTTOM TRANSPOSE ROTATE_90 TRANSVERSE ROTATE_270"
    stored, exif = tiles(), Image.Exif()
    if orientation > 1:
        stored = stored.transpose(Image.Transpose[undoing.split()[orientation - 2]])
    exif[0x0112] = orientation
    stored.save("photo.jpg", exif=exif)
    assert str(boardcut.Board("photo.jpg")) == str(boardcut.Board(Image.open("photo.jpg"))) == SHAPE


def test_half_of_a_jpeg_is_refused() -> None:
    tiles().save("whole.jpg")
    whole = Path("whole.jpg").read_bytes()
    with pytest.raises(ValueError, match="damaged or cut short"):
        boardcut.Board(whole[: 2 * len(whole) // 3])


def test_the_shaded_cells_of_a_workbook_are_the_board_and_their_values_its_marks() -> None:
    grey = {"#": "999999", ".": "FFFFFF"}
    assert str(boardcut.Board(workbook(SHAPE, grey, A1="My shape"))) == SHAPE
    assert boardcut.Board(workbook("##\n##", grey, B3="L", C4="L")).marks == {
        (0, 0): "L",
        (1, 1): "L",
    }
    assert str(boardcut.Board(workbook("", {}, B2=1, C2=1, B3=0, C3=1))) == "##\n.#"


def test_the_colours_of_a_workbook_are_pieces_and_on_a_board_they_are_a_doubt() -> None:
    file = workbook("AAB\nABB", {"A": "FF0000", "B": "0000FF"})
    assert boardcut.check(file)
    with pytest.raises(ValueError, match=r"the cell [B-D][34] has another colour"):
        boardcut.Board(file)


def test_borders_show_a_board_whose_shading_is_only_a_pattern_or_a_piece() -> None:
    def ruled(rows: str, colours: dict[str, str]) -> bytes:
        book, file = openpyxl.load_workbook(io.BytesIO(workbook(rows, colours))), io.BytesIO()
        side = openpyxl.styles.Side("thin")
        for row, line in enumerate(rows.splitlines(), 3):
            for column in range(2, 2 + len(line)):
                book.active.cell(row, column).border = openpyxl.styles.Border(*[side] * 4)
        book.save(file)
        return file.getvalue()

    assert str(boardcut.Board(ruled("bwbw\nwbwb", {"b": "000000"}))) == "####\n####"
    assert not boardcut.check(ruled("AABw\nAABw", {"A": "FF0000", "B": "0000FF"}))
    with pytest.raises(ValueError, match="such as C4, may be the board, or holes"):
        boardcut.Board(ruled("www\nwbw\nwww", {"b": "000000"}))


def test_a_far_cell_of_a_workbook_is_refused_at_once() -> None:
    with pytest.raises(ValueError, match="at most 40000 cells"):
        boardcut.Board(workbook("", {}, A1=1, XFD1048576=1))
