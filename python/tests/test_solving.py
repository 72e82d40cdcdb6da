from collections.abc import Callable
from typing import Any

import pytest

import boardcut
from boardcut import Board

LIONS = "puzzles/lions-and-crowns.txt"


@pytest.mark.parametrize(("convention", "ways"), [("distinct", 6), ("fixed", 22), ("rotation", 11)])
def test_what_is_listed_is_what_is_counted(convention: Any, ways: int) -> None:
    def answers(threads: int | None = None) -> boardcut.Splits:
        return boardcut.split(4, 2, convention=convention, threads=threads)

    assert answers().count == len(answers()) == len(set(answers())) == len(set(answers(2))) == ways
    assert (answers().distinct, answers().fixed) == (6, 22)
    assert [answers()[n] for n in range(-ways, ways)] == 2 * list(answers())


def test_the_first_solutions_need_no_count() -> None:
    answers = boardcut.split("20x20", 2)
    assert answers and not answers.unique
    assert next(iter(answers)) == answers[0]
    assert boardcut.check(answers[:20])


def test_every_number_of_pieces_is_tried() -> None:
    assert boardcut.split(4).by_pieces == {2: 6, 4: 6, 8: 9, 16: 1}


def test_no_solution_has_a_reason_in_pythons_words() -> None:
    answers = boardcut.split(5, 2)
    assert (bool(answers), answers.distinct, list(answers)) == (False, 0, [])
    assert "Board.without_centre()" in (answers.reason or "")
    assert boardcut.split(Board(5).without_centre(), 2).distinct == 15
    assert "Board.subdivided(2)" in str(boardcut.split("#.\n##", 4))


def test_marks_hints_and_other_grids() -> None:
    answers = boardcut.split(LIONS, 4)
    assert answers.unique and answers[0].board == Board(LIONS)
    assert frozenset(answers.hint("piece").cells) in answers[0].pieces
    assert set(answers.hint().walls) < set(answers.hint(number=2).walls)
    assert boardcut.split("puzzles/sphinx.txt", 4).distinct == 1


def test_pieces_come_from_a_set_a_file_or_a_dict() -> None:
    strips = boardcut.pack("3x20", piece_set="pentominoes")
    assert strips.distinct == 2 and sorted(strips[0].names or []) == list("FILNPTUVWXYZ")
    assert boardcut.pack(4, {"D": "##"}, copies=(0, None)).fixed == 36
    assert boardcut.pack("2x3", {"D": [[1, 1]], "O": 2}, copies={"D": 1}).fixed == 2
    assert boardcut.pack("hexagon:2", piece_set="dihexes", allow_empty=True).distinct == 2
    day = boardcut.pack(Board("puzzles/calendar.txt"), leave="Oct,6")
    assert day.distinct == 7 and boardcut.check(day)


def test_the_most_is_covered_and_empty_cells_are_tabulated() -> None:
    packings = boardcut.pack(3, {"D": "##"}, copies=(0, None), most=True)
    assert (packings.covered, packings.proved, packings.fixed) == (8, True, 18)
    assert packings.best and boardcut.check(packings.best)
    spaces = boardcut.pack([["a", "b", "c"]], {"D": "##"}, leave="a..c", convention="fixed")
    assert spaces.by_empty() == {"a": 1, "b": 0, "c": 1}


def test_unlike_and_parity() -> None:
    most = boardcut.unlike("2x3")
    assert (most.pieces, most.proved, len(most[0].pieces)) == (3, True, 3)
    assert boardcut.check(most) and not boardcut.check(most, kind="congruent")
    windows = boardcut.parity(8)
    assert windows.minimum == len(windows[0].closed) == 12
    assert boardcut.check(windows) and boardcut.check(windows[0].to_list(), kind="parity")


def test_a_design_has_its_one_answer() -> None:
    puzzle = boardcut.design(6, 4, marks="LC", seed=1)
    assert puzzle == boardcut.design(6, 4, marks="LC", seed=puzzle.seed)
    assert sorted(puzzle.board.marks.values()) == list("CCCCLLLL")
    assert puzzle.answer in boardcut.split(puzzle.board, 4, convention="fixed")
    assert boardcut.split(str(puzzle)).distinct == 1
    wanted = boardcut.listing("pinwheels", 6)[20]
    assert boardcut.design(6, 4, answer=wanted, seed=1).answer == wanted


def test_a_series_starts_with_its_design_and_keeps_its_grade() -> None:
    puzzle = boardcut.design(6, 4, difficulty="medium", seed=1)
    series = puzzle.series(3)
    assert series[0] == puzzle and len({it.board for it in series}) == 3
    assert {boardcut.split(it.board).difficulty for it in series} == {"medium"}


def test_an_outline_is_invented_or_adjusted() -> None:
    invented = boardcut.design(pieces=2, cells=12, grid="triangle", seed=1).board
    assert (len(invented.cells), invented.grid, invented.marks) == (12, "triangle", {})
    assert boardcut.split(invented).fixed == 1
    adjusted = boardcut.design("4x5", 2, adjust=4, seed=1).board
    assert 16 <= len(adjusted.cells) <= 24 and boardcut.split(adjusted).fixed == 1


def test_the_steps_agree_with_the_answer_and_a_mistake_is_taken_back() -> None:
    lions = boardcut.split(LIONS, 4)
    steps, piece = lions.explain(), lions[0].to_list()
    assert steps.difficulty == lions.difficulty is not None
    for kind, is_same in [("cuts", False), ("joins", True)]:
        pairs = [pair for step in steps for pair in getattr(step, kind)]
        assert {piece[a][b] == piece[c][d] for (a, b), (c, d) in pairs} == {is_same}
    assert lions.next_step()[0].text == steps[0].text
    wrong: dict[tuple[int, int], str | None] = dict.fromkeys(lions.board.cells)
    assert lions.next_step(wrong | {(1, 1): "A", (1, 2): "A"})[-1].rule == "mistake"
    assert boardcut.split(4, 2).difficulty is None


def test_a_fault_has_its_place() -> None:
    verdict = boardcut.check("AB\nAB\n\nAAB\nAAB")
    assert not verdict and {fault.index for fault in verdict.faults} == {1}
    assert verdict.faults[0].cell == (0, 2)
    quadrants = [[r // 3 * 2 + c // 3 for c in range(6)] for r in range(6)]
    assert boardcut.check(quadrants) and not boardcut.check(quadrants, LIONS)
    unknown = boardcut.check("AAB\nAAB", kind="packing")
    assert unknown.valid and unknown.partial and not unknown


def test_cells_keep_their_place_on_a_board_with_room_to_spare() -> None:
    puzzle = "board\nwb#\n\npiece D\nb#\n\nempty x1"
    assert boardcut.check([{(0, 1), (0, 2)}], puzzle, kind="packing")
    assert boardcut.Dissection([{(5, 1), (5, 2)}]).to_list() == [[0, 0]]


REFUSALS: list[tuple[Callable[[Any], object], str]] = [
    (lambda b: b.count("fifths", 6), "family: 'fifths' is unknown; choose from halves"),
    (lambda b: b.count("halves", -1), "size: a size is a side"),
    (lambda b: b.count("halves", "2..8"), r"counts\(\) takes a range"),
    (lambda b: b.count("quarters", "4x6"), "quarters need a square board"),
    (lambda b: b.count("halves", 6, device="tpu"), "device: write auto"),
    (lambda b: b.count("halves", 6, threads=0), "threads: give a number from 1 to 1024"),
    (lambda b: b.count("halves", 6, memory="lots"), "memory: give bytes"),
    (lambda b: b.count("halves", 6, time_limit=-1), "time_limit: give a number"),
    (lambda b: b.oeis("A000045", 5), "sequence: 'A000045' is unknown"),
    (lambda b: b.listing("thirds", 6), "a third of a turn"),
    (lambda b: b.listing("halves", 12)[:], "loop instead"),
    (lambda b: b.check("AB", "puzzles/calendar.txt"), "this is a packing puzzle"),
    (lambda b: b.Board([["X", "O"]], cell="X"), "cell: it is for a typed picture"),
    (lambda b: b.Board(b.Board([[1, 0]]), blank="cell"), "it has been read already"),
    (lambda b: b.pack("hexagon:1", {"D": b.Board("##")}), "piece D is of squares"),
    (lambda b: b.check({(0, 0), (0, 1)}), "a set has no rows"),
    (lambda b: b.split(6, 0), "pieces: give a number of at least 1"),
    (lambda b: b.split(6, 2**70), "pieces: this number is too large"),
    (lambda b: b.split(6, 2, turning="spin"), "turning: 'spin' is unknown"),
    (lambda b: b.split("puzzles/calendar.txt"), r"it is for pack\(\)"),
    (lambda b: b.pack(6), "give pieces= or piece_set="),
    (lambda b: b.pack(6, {"L": [[1, 3]]}), r"pieces\['L'\]: board\[0\]\[1\]"),
    (lambda b: b.pack(6, {"L": "##"}, copies={"M": 2}), "copies: there is no piece 'M'"),
    (lambda b: b.pack("puzzles/calendar.txt", leave="oct"), "leave: .* write 'Oct'"),
    (lambda b: b.design(6, 2, cells=12), "give either a board, or cells="),
    (lambda b: b.split(5, 2).explain(), "No solution"),
    (lambda b: b.split(4).hint(), "give it as pieces="),
    (lambda b: b.split(4, 2).next_step(3), "so_far: it does not have the same cells"),
    (lambda b: b.design(5, 2), "No puzzle: the board has no dissection"),
    (lambda b: b.check("AB", allow_empty=True), "allow_empty goes with kind='packing'"),
    (lambda b: b.check([[0, 1.5]]), r"drawing\[0\]\[1\]: 1.5 names no piece"),
    (lambda b: b.check([b.split(2, 2)[0], b.split(4, 2)[0]]), r"drawing\[1\]: it answers another"),
]


@pytest.mark.parametrize(("call", "words"), REFUSALS)
def test_a_bad_request_is_refused_at_the_call(call: Callable[[Any], object], words: str) -> None:
    with pytest.raises(ValueError, match=words):
        call(boardcut)


def test_a_wrong_type_or_keyword_is_named() -> None:
    loose: Any = boardcut
    with pytest.raises(TypeError, match="^pieces: "):
        loose.split(6, "4")
    with pytest.raises(TypeError, match="'no_flip'; a solver takes turning='no-flip'"):
        loose.split(6, 4, no_flip=True)
    with pytest.raises(TypeError, match=r"give its \.board"):
        loose.split(boardcut.split(4, 2)[0], 2)
    with pytest.raises(TypeError, match="a Board has no pieces"):
        loose.check(Board(4))
    with pytest.raises(MemoryError, match="set memory="):
        boardcut.count("halves", 30, memory="1M")


def test_design_and_pack_obey_a_header() -> None:
    board = "// boardcut: 2 pieces, no-flip\n####\n####\n####\n####"
    told = boardcut.design((4, 4), 2, turning="no-flip", seed=1)
    assert str(boardcut.design(board, seed=1).board) == str(told.board)
    assert "2 pieces, no-flip" in str(told.board)
    puzzle = "board 2x4\npiece L x2\n###\n#..\n"
    assert len(boardcut.pack(puzzle)) == 1
    assert len(boardcut.pack("// boardcut: packing, no-turn\n" + puzzle)) == 0
