"""Run the reader on pictures, and count what it reads rightly, refuses and misreads."""

import re
import subprocess
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from .board import parse, same
from .cases import is_answer

NAME = re.compile(r"(?P<style>.+)-\d+(?:\.png|(?P<photo>-photo)\.jpg)")
VERDICTS = ["right", "refused", "wrong"]
SECONDS = 60


def judge(command: str, picture: Path) -> tuple[str, str]:
    """The verdict on a picture that has its truth beside it, and a note if the reader failed."""
    truth = parse(picture.with_suffix(".txt").read_text(encoding="utf-8"))
    arguments = [command, "draw" if is_answer(picture.name) else "read", str(picture), "-q"]
    try:
        done = subprocess.run(
            arguments,
            check=False,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "wrong", f"no answer in {SECONDS} s"
    if done.returncode == 2:
        return "refused", ""
    if done.returncode != 0:
        return "wrong", f"status {done.returncode}"
    return "right" if same(truth, parse(done.stdout)) else "wrong", ""


def report(command: str, pictures: Iterable[Path]) -> str:
    """A Markdown table with a row for each style, and then the names of the wrong files."""
    tallies: dict[str, Counter[tuple[bool, str]]] = {}
    wrong = []
    for picture in pictures:
        if name := NAME.fullmatch(picture.name):
            verdict, note = judge(command, picture)
            tallies.setdefault(name["style"], Counter())[bool(name["photo"]), verdict] += 1
            if verdict == "wrong":
                wrong.append(f"- `{picture.name}`" + (f" ({note})" if note else ""))
    total = sum(tallies.values(), Counter[tuple[bool, str]]())
    rows = [["Style", "Clean: right", "Refused", "Wrong", "Photo: right", "Refused", "Wrong"]]
    rows.append(["---"] + ["---:"] * 6)
    rows += [[style, *_entries(tally, "{count}")] for style, tally in sorted(tallies.items())]
    rows.append(["**Total**", *_entries(total, "{count} ({share:.1%})")])
    lines = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join(lines + (["", "Wrong:", "", *wrong] if wrong else []))


def _entries(tally: Counter[tuple[bool, str]], form: str) -> list[str]:
    entries = []
    for is_photo in (False, True):
        counts = [tally[is_photo, verdict] for verdict in VERDICTS]
        tried = sum(counts)
        entries += [form.format(count=n, share=n / tried) if tried else "" for n in counts]
    return entries
