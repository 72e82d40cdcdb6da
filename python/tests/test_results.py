"""Pictures and pickles."""

import pickle
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pytest

import boardcut
from boardcut import Board, Gallery

LIONS = "puzzles/lions-and-crowns.txt"

PICTURES: dict[str, Callable[[], Any]] = {
    "board": lambda: Board(LIONS),
    "puzzle": lambda: Board("puzzles/calendar.txt"),
    "finer": lambda: Board("#.\n##").subdivided(2),
    "dissection": lambda: boardcut.split(LIONS, 4)[0],
    "triangles": lambda: boardcut.split("puzzles/sphinx.txt", 4)[0],
    "splits": lambda: boardcut.split(4, 2, progress=lambda stage, share: None),
    "listing": lambda: boardcut.listing("halves", 5),
    "sample": lambda: boardcut.listing("halves", 6).sample(2, seed=1),
    "packing": lambda: boardcut.pack("3x3", {"O": 2}, allow_empty=True)[0],
    "date": lambda: boardcut.pack("puzzles/calendar.txt", leave="Oct,6")[0],
    "unlike": lambda: boardcut.unlike(3, chequered=True),
    "lights": lambda: boardcut.parity(8)[0],
    "hint": lambda: boardcut.split(LIONS, 4).hint(),
    "steps": lambda: boardcut.split(LIONS, 4).explain(),
    "step": lambda: boardcut.split(LIONS, 4).next_step()[0],
    "design": lambda: boardcut.design(4, 2, seed=1),
    "mixed": lambda: Gallery([Board(2), boardcut.Dissection("AB")], "Two"),
}


def words(svg: str | None) -> list[str]:
    assert svg
    return [it.text or "" for it in ElementTree.fromstring(svg).findall(".//{*}text")]


def text_of(pdf: str) -> str:
    return subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_the_same_after_pickling(name: str) -> None:
    picture = PICTURES[name]()
    copy = pickle.loads(pickle.dumps(picture))
    assert picture._repr_svg_().startswith("<svg")
    assert (type(copy), str(copy), copy._repr_svg_()) == (
        type(picture),
        str(picture),
        picture._repr_svg_(),
    )


def test_other_results_pickle() -> None:
    results = [
        boardcut.count("halves", 4, by="length"),
        boardcut.oeis("A003155", 4),
        boardcut.recurrence("halves", 2),
        boardcut.check("AAB"),
    ]
    assert pickle.loads(pickle.dumps(results, protocol=0)) == results
    error = pickle.loads(pickle.dumps(boardcut.Incomplete("late", results[1])))
    assert (str(error), error.partial) == ("late", results[1])


def test_marks_and_titles_are_drawn_as_text() -> None:
    assert words(boardcut.split(LIONS, 4)[0]._repr_svg_()).count("L") == 4
    boardcut.draw("AB\n\nAA\nBB").save("two.svg", title="<a> & b")
    assert words(Path("two.svg").read_text()) == ["<a> & b", "1", "2"]


def test_a_notebook_shows_the_first_few_and_a_file_holds_all() -> None:
    listing = boardcut.listing("halves", 6)
    assert words(listing._repr_svg_())[-1] == "no. 12"
    assert "the first 12" in " ".join(words(listing._repr_svg_()))
    listing.save(Path("all.pdf"), paper="letter")
    assert "no. 255" in text_of("all.pdf")
    listing[:2].save("two.PNG", style="cut", chequered=True)
    assert Path("two.PNG").read_bytes().startswith(b"\x89PNG")


def test_saved_text_is_checked_as_what_it_is() -> None:
    boardcut.pack("3x20", piece_set="pentominoes").save("strips.txt")
    assert boardcut.check("strips.txt") and len(boardcut.draw("strips.txt")) == 2


def test_a_file_that_cannot_be_drawn_is_not_written() -> None:
    with pytest.raises(ValueError, match="room for only 1000 of these; save a slice"):
        boardcut.listing("halves", 12).save("out.svg")
    with pytest.raises(ValueError, match="nothing to draw"):
        boardcut.split(5, 2).save("out.svg")
    with pytest.raises(ValueError, match="end the name in"):
        Board(2).save("out.jpg")
    with pytest.raises(OSError, match="cannot write"):
        Board(2).save("nowhere/out.svg")
    assert not list(Path().glob("out*"))
    assert boardcut.split(5, 2)._repr_svg_() is None


def test_a_book_takes_designs_boards_and_files_of_several() -> None:
    designs = [boardcut.design(6, 4, marks="LC", seed=seed) for seed in range(3)]
    Gallery(designs[1:]).save("two.txt")
    boardcut.book([designs[0], "two.txt", Board(LIONS)], "book.pdf", pieces=4, title="For Friday")
    assert "For Friday" in text_of("book.pdf") and "Four puzzles" in text_of("book.pdf")
    with pytest.raises(ValueError, match=r"(?s)puzzles\[1\].* use allow_several=True"):
        boardcut.book([designs[0], "4x4"], "loose.pdf", pieces=2)
    assert not Path("loose.pdf").exists()


def test_a_book_designs_its_own_puzzles() -> None:
    with pytest.warns(UserWarning, match="The seed is 1"):
        boardcut.book(2, "own.pdf", seed=1, author="Ann", paper="6x9", per_page=1, gutter=5)
    assert "Ann" in text_of("own.pdf") and "Medium puzzles" in text_of("own.pdf")
    with pytest.raises(ValueError, match=r"per_page.*choose 1, 2, 4, 6 or 9"):
        boardcut.book(2, "own.pdf", per_page=5)


def test_a_design_may_have_symbols_for_marks() -> None:
    assert "★" in boardcut.design(4, 2, symbols=True, seed=1).board.marks.values()


def test_a_character_that_no_font_has_is_warned_of() -> None:
    with pytest.warns(UserWarning, match="shows .1. for \U0001fbfd"):
        Board(2).save("board.pdf", title="\U0001fbfd")


def test_a_lesson_asks_for_every_way() -> None:
    boardcut.split(4, 2).lesson("lesson.pdf", title="Halving")
    assert "Halving" in text_of("lesson.pdf")


def test_what_an_earlier_version_pickled_still_loads() -> None:
    """Each result was stored with its `str`. Never write the file again."""
    stored = pickle.loads((Path(__file__).parent / "stored/results.pickle").read_bytes())
    assert not stored.pop("header")[0], "its turning='flip' left the rule to the header"
    for name, (result, text) in stored.items():
        assert str(result) == str(pickle.loads(pickle.dumps(result)))
        # Steps are worked out afresh, in the present wording.
        assert str(result) == text or name in ("reasoning", "step")
    assert stored["hexagons"][0].distinct == 2
    assert stored["most"][0].covered == 8 and stored["splits"][0].hint().walls
    assert len(stored["listing"][0]) == 6
    design = stored["design"][0]
    assert design.series(1)[0] == design
    design.save("design.txt")
    assert Board("design.txt") == design.board
