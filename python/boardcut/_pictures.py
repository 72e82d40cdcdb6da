"""What shows in a notebook, and saves as a file."""

import os
from collections.abc import Iterable
from itertools import chain, islice
from pathlib import Path
from typing import Any, ClassVar, Literal

from . import _core
from ._asking import Question
from ._forms.common import FilePath

Style = Literal["walls", "letters", "cut"]
Paper = Literal["a4", "letter", "a5", "6x9"]
Captioned = tuple[_core.Shown, str | None]


class Picture:
    """One figure or several."""

    __slots__ = ()
    _preview: ClassVar[int] = 12
    """The most figures that a notebook shows."""

    def _title(self) -> str:
        return ""

    def _figures(self, limit: int | None) -> Iterable[Captioned]:
        """At least so many, if there are. One without a caption is numbered."""
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        most = self._preview
        figures, title = list(islice(self._figures(most + 1), most + 1)), self._title()
        if len(figures) > most:
            title = f"{title} (the first {most})" if title else f"The first {most}"
        look = {"format": "svg", "title": title}
        return render(figures[:most], look).decode() if figures else None

    def save(
        self,
        path: FilePath,
        *,
        title: str | None = None,
        style: Style = "walls",
        paper: Paper = "a4",
        chequered: bool = False,
    ) -> None:
        """Writes all its figures, by the name's ending: .svg, .png, .pdf or .txt."""
        ending = Path(path).suffix.lower()[1:]
        if ending not in ("svg", "png", "pdf", "txt"):
            raise ValueError(f"{os.fspath(path)}: end the name in .svg, .png, .pdf or .txt")
        if ending == "txt":
            return _core.write(path, self._text().encode())
        title = self._title() if title is None else title
        look = {"format": ending, "title": title, "style": style, "paper": paper}
        return _core.write(path, render(self._figures(None), look | {"chequered": chequered}))

    def _text(self) -> str:
        texts = (
            (f"// {shown.header}\n" if shown.header and not place else "") + shown.text()
            for place, (shown, _) in enumerate(some(self._figures(None)))
        )
        return "\n".join(texts)


def some(figures: Iterable[Captioned]) -> Iterable[Captioned]:
    """With a number for each that has no caption, unless it is alone."""
    rest = iter(figures)
    first = list(islice(rest, 2))
    if not first:
        raise ValueError("there is nothing to draw, so no file was written")
    for number, (shown, caption) in enumerate(chain(first, rest), 1):
        yield shown, str(number) if caption is None and len(first) > 1 else caption


def render(figures: Iterable[Captioned], look: dict[str, Any]) -> bytes:
    sheet = _core.Sheet(look)
    for shown, caption in some(figures):
        sheet.add(shown, caption or "")
    return Question("render", {}, {"sheet": sheet}, {}).ask().file


def print_pages(question: Question, path: FilePath) -> list[str]:
    """Writes a book or a lesson, and gives the notices."""
    if Path(path).suffix.lower() != ".pdf":
        raise ValueError(f"{os.fspath(path)}: it has pages, so end the name in .pdf")
    reply = question.ask()
    reply.require_whole()
    if not reply.file:
        raise ValueError("\n".join(reply.notices))
    _core.write(path, reply.file)
    return reply.notices
