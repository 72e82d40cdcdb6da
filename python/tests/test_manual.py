import doctest
import json
from pathlib import Path
from typing import Any

import boardcut

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_the_examples_give_what_they_show() -> None:
    page = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    for result in [page, doctest.testmod(boardcut)]:
        assert result.attempted and not result.failed


def test_the_notebook_gives_what_it_shows() -> None:
    """The last line of each cell is an expression, as Jupyter would show it."""
    names: dict[str, Any] = {}
    for cell in json.loads((DOCS / "n-pieces.ipynb").read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *steps, last = cell["source"]
            exec("".join(steps), names)  # noqa: S102
            value, [stored] = eval(last, names), cell["outputs"]
            if "image/svg+xml" in stored["data"]:
                assert value._repr_svg_().startswith("<svg")
            assert repr(value) == "".join(stored["data"]["text/plain"])
    assert names["terms"] == [1, 1, 1, 6, 1, 12, 1, 226]
