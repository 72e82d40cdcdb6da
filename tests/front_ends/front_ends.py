"""Puts a case to each front end. An outcome has the fields of the command's JSON."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any

import boardcut

ROOT = Path(__file__).parents[2]
PATIENCE = 300
EXTRAS = ("notices", "details", "grid", "header")
"""What the command adds to the library's reply, besides the solutions."""

Json = dict[str, Any]


def job(case: Json) -> tuple[str, object]:
    """The case as the page would send it."""
    call, request = case["call"], case["request"]
    if call in ("count", "list"):
        return call, request
    source = (
        {"text": case["board"], "options": case.get("options", {})} if "board" in case else None
    )
    asked = {"source": source, "request": request}
    if call == "rearrange":
        return call, asked | {"target": case["target"]}
    return call, [asked, {"paper": "a4", "title": None}] if call in ("lesson", "book") else asked


def on_page(cases: list[Json]) -> list[tuple[Json, str]]:
    """The outcome of each case in WebAssembly, and the command line that the page gives for it."""
    printed = subprocess.run(
        ["node", "--import", "tsx", "tests/replies.ts"],
        input=json.dumps([job(case) for case in cases]),
        cwd=ROOT / "web",
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
        timeout=PATIENCE,
    )

    def outcome(sent: Json) -> Json:
        if "error" in sent:
            return {"error": sent["error"]}
        answers = [news["answer"] for news in sent["news"] if "answer" in news]
        solutions = [it["solution"] for it in answers]
        targets = [it["target"] for it in answers if it["target"]]
        is_printed = any("pages" in news for news in sent["news"])
        return {"solutions": solutions, "targets": targets, "printed": is_printed, **sent["reply"]}

    return [(outcome(sent), sent["command"]) for sent in json.loads(printed.stdout)]


def by_command(line: str, folder: Path) -> Json:
    """On one thread, solutions come in the page's order."""
    printed = subprocess.run(
        ["bash", "-c", f"{line} --json --threads 1"],
        env=os.environ | {"PATH": f"{ROOT / 'target/debug'}{os.pathsep}{os.environ['PATH']}"},
        cwd=folder,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=False,
        timeout=PATIENCE,
    )
    whole = json.loads(printed.stdout)
    if "error" in whole:
        return {"error": whole["error"]}
    solutions = whole.get("solutions", [])
    # A listing of a typed board has the grid in its own reply.
    extras = set(EXTRAS) - ({"grid"} if "family" in whole and "board" in whole else set())
    reply = {name: it for name, it in whole.items() if name not in extras}
    targets, is_printed = whole.get("targets", []), any(folder.glob("*.pdf"))
    return reply | {"solutions": solutions, "targets": targets, "printed": is_printed}


def in_python(case: Json, folder: Path) -> Json:
    """A field of the request is a keyword, unless Python has a method for it."""
    keywords = {name: it for name, it in case["request"].items() if it is not None}
    try:
        board = case.get("board")
        if "options" in case:
            board = boardcut.Board(case["board"], **case["options"])
        match case["call"]:
            case "split" | "pack":
                return search(case["call"], board, keywords)
            case "rearrange":
                return search("rearrange", board, keywords | {"target": case["target"]})
            case "count":
                return {"results": [term(it) for it in boardcut.counts(**keywords)]}
            case "list":
                return {"solutions": [it.to_list() for it in entries(keywords)]}
            case "design":
                made = boardcut.design(board, **keywords)
                return {"solutions": [made.answer.to_list()], "difficulty": made.difficulty}
            case "lesson":
                boardcut.split(case["board"], **keywords).lesson(folder / "python.pdf")
            case _:
                boardcut.book(case["board"], folder / "python.pdf", **keywords)
        return {"printed": (folder / "python.pdf").exists()}
    except ValueError as error:
        return {"error": str(error)}


def search(call: str, board: object, keywords: Json) -> Json:
    count, by_empty, limit = (keywords.pop(name, None) for name in ("count", "by_empty", "limit"))
    by_shape = keywords.pop("by_shape", None)
    found = getattr(boardcut, call)(board, **keywords)
    outcome: Json = {"reason": found.reason}
    if by_empty:
        rows = found.by_empty().items()
        outcome["classes"] = [{"class": name, "count": str(ways)} for name, ways in rows]
    elif by_shape:
        outcome["classes"] = [{"count": str(ways)} for ways in found.by_shape().values()]
    elif not count:
        outcome["solutions"] = [it.to_list() for it in found[:limit]]
    if call == "rearrange":
        outcome |= {"pieces": found.pieces, "proved": found.proved}
    if not limit:
        outcome |= {"distinct": str(found.distinct), "fixed": str(found.fixed)}
    return outcome


def term(count: boardcut.Count) -> Json:
    numbers = {name: str(getattr(count, name)) for name in ("count", "distinct", "fixed")}
    return numbers | {"rows": count.rows, "columns": count.columns, "convention": count.convention}


def entries(keywords: Json) -> boardcut.Gallery[boardcut.Dissection]:
    sample, seed, limit = (keywords.pop(name, None) for name in ("sample", "seed", "limit"))
    start = int(keywords.pop("from", 1)) - 1
    listing = boardcut.listing(**keywords)
    return listing.sample(sample, seed=seed) if sample else listing[start : limit and start + limit]
