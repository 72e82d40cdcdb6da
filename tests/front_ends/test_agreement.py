"""The command, Python and the page give the same answer to the same text and request.

Each case of cases.json has a `call`, a `request`, and perhaps a `board`, its `options` and a
`target`. What it should give is in these keys:

- `expect` has fields of the reply. The counts are published ones, or can be checked on paper.
- `in_force` is the rule of turning by which a plain search here must find the same halvings.
- `remedy` has each front end's own words in the reason or the refusal. The rest must be the same.
"""

import itertools
import json
import re
from pathlib import Path

import pytest
from front_ends import Json, by_command, in_python, on_page

CASES: dict[str, Json] = json.loads(Path(__file__).with_name("cases.json").read_text("utf-8"))

Cells = frozenset[tuple[int, int]]


@pytest.fixture(scope="module")
def page() -> dict[str, tuple[Json, str]]:
    return dict(zip(CASES, on_page(list(CASES.values())), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_the_command_agrees_with_the_page(
    name: str, page: dict[str, tuple[Json, str]], tmp_path: Path
) -> None:
    case, (outcome, line) = CASES[name], page[name]
    found, wanted = plain(by_command(line, tmp_path), case, "command"), plain(outcome, case, "page")
    assert found == wanted


@pytest.mark.parametrize("name", CASES)
def test_python_agrees_with_the_page(
    name: str, page: dict[str, tuple[Json, str]], tmp_path: Path
) -> None:
    case = CASES[name]
    found = plain(in_python(case, tmp_path), case, "python")
    wanted = plain(page[name][0], case, "page")
    if "error" in found and "error" not in wanted:
        # Python raises where there is no design to return, or no page to write.
        assert not wanted["printed"]
        assert (wanted.get("reason") or wanted["puzzles"][0]["fault"]) in found["error"]
    else:
        assert part(wanted, found) == found


@pytest.mark.parametrize("name", CASES)
def test_the_answer_is_right(name: str, page: dict[str, tuple[Json, str]]) -> None:
    case = CASES[name]
    outcome = plain(page[name][0], case, "page")
    assert case.keys() & {"expect", "in_force"}
    assert part(outcome, case.get("expect", {})) == case.get("expect", {})
    if "in_force" in case:
        assert int(outcome["fixed"]) == halvings(case["board"], case["in_force"])


def plain(outcome: Json, case: Json, front_end: str) -> Json:
    """Without the front end's words for the remedy, its name for the input, or its excerpt."""
    text = json.dumps(outcome, ensure_ascii=False)
    if "remedy" in case:
        assert case["remedy"][front_end] in text
        text = text.replace(case["remedy"][front_end], "REMEDY")
    text = re.sub(r'"((standard input|the text)(: |, )?|(board|puzzles\[0\]): )', '"', text)
    text = re.sub(r'(\\n  \| [^"]*\^)(?=")', "", text)
    return dict(json.loads(text))


def part(whole: object, shape: object) -> object:
    """Just those fields, at any depth, that `shape` has."""
    if isinstance(whole, dict) and isinstance(shape, dict):
        return {name: part(whole.get(name), it) for name, it in shape.items()}
    if isinstance(whole, list) and isinstance(shape, list) and len(whole) == len(shape):
        return list(map(part, whole, shape))
    return whole


def halvings(board: str, turning: str) -> int:
    """Tries every half of the cells. It shares nothing with the library."""
    rows = [row for row in board.splitlines() if not row.startswith("//")]
    first, *rest = [(r, c) for r, row in enumerate(rows) for c, it in enumerate(row) if it == "#"]
    found = 0
    for others in itertools.combinations(rest, len(rest) // 2):
        half, other = frozenset([first, *others]), frozenset(rest) - set(others)
        found += is_connected(half) and cornered(other) in images(half, turning)
    return found


def cornered(cells: Cells) -> Cells:
    top, left = map(min, zip(*cells, strict=True))
    return frozenset((r - top, c - left) for r, c in cells)


def images(cells: Cells, turning: str) -> set[Cells]:
    found = [cells, *([frozenset((c, r) for r, c in cells)] if turning == "flip" else [])]
    for _ in range(0 if turning == "no-turn" else 3):
        found += [frozenset((c, -r) for r, c in image) for image in found]
    return set(map(cornered, found))


def is_connected(cells: Cells) -> bool:
    reached = {min(cells)}
    for _ in cells:
        reached |= {(r, c) for r, c in cells for y, x in reached if abs(r - y) + abs(c - x) == 1}
    return reached == cells
