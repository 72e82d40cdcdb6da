"""Keywords, headers and the usual rules, and what is said when they disagree."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy
import pytest

import boardcut
from boardcut import Board

SQUARE = "####\n####\n####\n####"
MIRRORED = "#..#\n####\n#..#\n#..#"
ELLS = "board 2x4\npiece L x2\n###\n#..\n"
DOMINOES = "board 3x3\npiece D x4\n##\n"


def test_a_keyword_overrides_a_header_in_both_directions() -> None:
    assert not boardcut.pack("// boardcut: packing, no-turn\n" + ELLS)
    assert boardcut.pack("// boardcut: packing, no-turn\n" + ELLS, turning="flip")
    assert not boardcut.pack(ELLS, turning="no-turn")

    loose = "// boardcut: packing, allow-empty\n" + DOMINOES
    assert boardcut.pack(loose).fixed == boardcut.pack(DOMINOES, allow_empty=True).fixed == 18
    assert not boardcut.pack(loose, allow_empty=False)

    more = "// boardcut: packing, tetrominoes\n" + ELLS.replace("piece L", "piece ell")
    assert not boardcut.pack(more) and boardcut.pack(more, piece_set=())


def test_each_question_about_a_split_takes_its_rules() -> None:
    board = "// boardcut: 2 pieces, no-flip\n" + MIRRORED
    assert not boardcut.split(board)
    free = boardcut.split(board, turning="flip")
    assert free.unique and free.difficulty and free.hint().walls and free.explain()
    # A solution knows that it overrode the header, and bare rows do not.
    assert boardcut.check(free[0]) and not boardcut.check(free[0].to_list(), board)
    assert boardcut.check(free[0].to_list(), board, turning="flip")
    design = boardcut.design("// boardcut: 2 pieces, no-flip\n" + SQUARE, turning="flip", seed=1)
    assert "no-flip" not in str(design)


def test_colours_and_diagonals_may_be_turned_off() -> None:
    board = "// boardcut: unlike, chequered\n" + SQUARE
    assert boardcut.unlike(board).pieces == boardcut.unlike(4, chequered=True).pieces
    assert boardcut.unlike(board, chequered=False).pieces == boardcut.unlike(4).pieces
    assert boardcut.unlike(board).pieces != boardcut.unlike(4).pieces
    board = "// boardcut: parity, corner-diagonals\n" + SQUARE
    assert boardcut.parity(board).minimum == boardcut.parity(4, corner_diagonals=True).minimum
    assert boardcut.parity(board, corner_diagonals=False).minimum == boardcut.parity(4).minimum
    assert boardcut.parity(board).minimum != boardcut.parity(4).minimum


def test_a_header_may_ask_for_the_best_cover() -> None:
    puzzle = "// boardcut: packing, most\n" + DOMINOES
    packings = boardcut.pack(puzzle)
    assert (packings.covered, packings.proved) == (8, True)
    assert packings.best and packings[0] == next(iter(boardcut.pack(puzzle)))
    assert not hasattr(boardcut.pack(puzzle, most=False), "best")


def test_advice_names_whatever_forbids_turning() -> None:
    stated = "// Two ells\n// boardcut: packing, no-turn\n" + ELLS
    advice = "take 'no-turn' out of the header on line 2, or use turning='flip'"
    assert advice in (boardcut.pack(stated).reason or "")
    assert "leave out turning='no-turn'" in str(boardcut.pack(ELLS, turning="no-turn"))
    assert "use turning='flip'" in str(boardcut.pack(stated, turning="no-turn"))
    assert "header on line 1" in str(boardcut.split("// boardcut: 2 pieces, no-flip\n" + MIRRORED))


def test_a_design_keeps_its_title_and_rules() -> None:
    design = boardcut.design("// Mine\n" + SQUARE, 2, turning="no-flip", seed=1)
    for board in [design.board, pickle.loads(pickle.dumps(design.board))]:
        assert str(board).startswith("// boardcut: congruent, 2 pieces, no-flip\n")
        assert board == design.board and "Mine" in (board._repr_svg_() or "")
    outline = boardcut.design(pieces=2, cells=12, grid="triangle", seed=1)
    assert pickle.loads(pickle.dumps(outline)) == outline


def test_a_board_that_is_refused_later_names_its_file() -> None:
    with pytest.raises(ValueError, match="^puzzles/calendar.txt: this is a packing puzzle"):
        boardcut.split(Board("puzzles/calendar.txt"))


def test_numpy_numbers_and_paths_are_taken() -> None:
    loose: Any = boardcut
    assert loose.split(4, numpy.int8(2), threads=numpy.uint64(1), convention=None).distinct == 6
    assert loose.count("halves", 4, explain=numpy.True_, memory=numpy.int64(10**9)) == 6
    assert boardcut.count("halves", 4, certificate=Path("4.json")) and boardcut.verify("4.json")


FAULTS: list[tuple[Callable[[Any], object], type[Exception], str]] = [
    (lambda b: b.split(4, True), ValueError, "pieces: give a number, not a bool"),
    (lambda b: b.split(4, -2), ValueError, "pieces: it cannot be negative"),
    (lambda b: b.split(4, 2.0), TypeError, "pieces: give a whole number, not float"),
    (lambda b: b.split(4, 2, turning=1), TypeError, "turning: give a str, not int"),
    (lambda b: b.split(4, 2, flip=None), TypeError, "unexpected keyword argument 'flip'"),
    (lambda b: b.split(4, 2).hint(number=0), ValueError, "number: give a number of at least 1"),
    (lambda b: b.pack(4, most="no"), TypeError, "most: give True or False, not str"),
    (lambda b: b.pack(4, piece_set=["hats"]), ValueError, "piece_set: "),
    (lambda b: b.pack(4, {"D": "##"}, copies=(3, 2)), ValueError, "copies: give the fewest first"),
    (lambda b: b.count(None, 4), ValueError, "family: give a value, not None"),
    (lambda b: b.count("halves", 4, work_dir=3), TypeError, "work_dir: "),
    (lambda b: b.count("halves", 4, memory=8e9), TypeError, "memory: give a whole number"),
    (lambda b: b.verify(3), TypeError, "certificate: give the path of a file"),
    (lambda b: b.oeis("A113900", 2**40), ValueError, "last: this number is too large"),
    (lambda b: b.oeis("A113900", 2, first=3), ValueError, "first: 3 is past the last index"),
    (lambda b: b.listing("halves", 4).sample(-1), ValueError, "k: it cannot be negative"),
    (lambda b: b.Board("##", cell_width=9), ValueError, "cell_width: give a number from 1 to 8"),
]


@pytest.mark.parametrize(("call", "kind", "words"), FAULTS)
def test_a_fault_names_its_keyword(
    call: Callable[[Any], object], kind: type[Exception], words: str
) -> None:
    with pytest.raises(kind, match=f"^{words}"):
        call(boardcut)
