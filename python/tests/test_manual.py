import doctest
import json
from pathlib import Path
from typing import Any

import boardcut

DOCS = Path(__file__).resolve().parents[2] / "docs"
NOTEBOOK = DOCS / "guide" / "n-pieces.ipynb"


def test_the_examples_give_what_they_show() -> None:
    paths = [str(DOCS / part / "python.md") for part in ("guide", "reference")]
    pages = [doctest.testfile(path, module_relative=False, encoding="utf-8") for path in paths]
    for result in [*pages, doctest.testmod(boardcut)]:
        assert result.attempted and not result.failed


def test_the_notebook_gives_what_it_shows() -> None:
    """The last line of each cell is an expression, as Jupyter would show it."""
    names: dict[str, Any] = {}
    for cell in json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *steps, last = cell["source"]
            exec("".join(steps), names)  # noqa: S102
            value, [stored] = eval(last, names), cell["outputs"]
            if "image/svg+xml" in stored["data"]:
                assert value._repr_svg_().startswith("<svg")
            assert repr(value) == "".join(stored["data"]["text/plain"])
    assert names["terms"] == [1, 1, 1, 6, 1, 12, 1, 226]
