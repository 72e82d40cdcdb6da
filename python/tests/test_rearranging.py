"""One shape cut to make another, and the other rules of a split."""

import pickle
from pathlib import Path

import numpy
import pytest

import boardcut
from boardcut import Board


def test_an_answer_has_its_pieces_in_both_shapes(tmp_path: Path) -> None:
    found = boardcut.rearrange((4, 9), 6)
    assert (found.pieces, found.proved, found.bound) == (2, True, 2)
    assert (found.fixed, found.distinct, found.largest_piece) == (2, 1, 18)
    [answer] = found
    assert frozenset().union(*answer.pieces) == found.board.cells == answer.board.cells
    assert frozenset().union(*answer.places) == found.target.cells == answer.target.cells
    assert boardcut.check(answer) and boardcut.check(str(answer), (4, 9), target=6)
    assert not boardcut.check(answer, target=(3, 12))
    answer.save(tmp_path / "pair.txt")
    assert boardcut.draw(tmp_path / "pair.txt")[0].places == answer.places


def test_colours_and_places_outlast_a_pickle() -> None:
    found = boardcut.rearrange("bwbw\nwbwb", "bw\nwb\nbw\nwb", 4, convention="fixed")
    for answer in found:
        again = pickle.loads(pickle.dumps(answer))
        assert (again, again.places, again.target) == (answer, answer.places, found.target)
        assert boardcut.check(again)
    assert pickle.loads(pickle.dumps(found)).fixed == len(list(found)) > 1


def test_a_target_lies_on_the_grid_of_its_board() -> None:
    assert boardcut.rearrange("rhombus:1x4", "rhombus:2x2").pieces == 2
    with pytest.raises(ValueError, match=r"^target: "):
        boardcut.rearrange(2, [[1, 0.5]])


def test_no_answer_has_a_reason_and_a_stopped_search_the_best_so_far() -> None:
    unequal = boardcut.rearrange(2, 3)
    assert unequal.best is None and not unequal.proved and "9" in str(unequal.reason)
    stopped = boardcut.rearrange((7, 143), (11, 91), congruent=False, time_limit=0.5)
    assert stopped.best and boardcut.check(stopped.best)
    assert stopped.pieces == len(stopped.best.pieces) >= stopped.bound


def test_rows_of_numbers_are_added_as_they_stand() -> None:
    for rows in [[1, 0], [0, 1]], numpy.eye(2), "1 0\n0 1", Board([[1, 0], [0, 1]], sums=True):
        found = boardcut.split(rows, 2, any_shape=True, sums=True, convention="fixed")
        assert found.fixed == 4 and boardcut.check(list(found))
    assert not boardcut.check("AB\nBA", [[1, 0], [0, 1]], any_shape=True, sums=True)
    assert "sums=True" in str(boardcut.split("18 8 3\n7 19 5", 2).reason)


def test_given_cuts_are_kept_and_pickled() -> None:
    board = Board("2x3").with_cuts([((0, 1), (0, 0))])
    assert board.cuts == [((0, 0), (0, 1))] and board != Board("2x3")
    assert pickle.loads(pickle.dumps(board)) == board == Board(str(board))
    assert [str(it) for it in boardcut.split(board, 2)] == ["ABB\nAAB"]
    with pytest.raises(ValueError, match=r"^cuts: .* shares no side"):
        board.with_cuts([((0, 0), (1, 1))])


def test_the_table_by_shape_has_boards() -> None:
    table = boardcut.split(4, 4).by_shape()
    assert table[Board("##\n##")] == 1 and sorted(table.values()) == [1, 1, 1, 3]
    triangles = boardcut.split("hexagon:2", 6)
    assert sum(triangles.by_shape().values()) == triangles.distinct
    assert all(len(shape.cells) == 4 for shape in triangles.by_shape())
