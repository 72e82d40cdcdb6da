"""Each call here would run for hours, so a test ends only if the call can be stopped."""

import signal
import threading
from collections.abc import Callable

import pytest

import boardcut

ENDLESS: dict[str, Callable[[boardcut.Limits], object]] = {
    "count": lambda limits: boardcut.counts("halves", [20] * 10**4, **limits),
    "split": lambda limits: boardcut.split(30, 2, **limits).distinct,
    "small": lambda limits: boardcut.pack(10, piece_set="octominoes", most=True, **limits).fixed,
    "pack": lambda limits: boardcut.pack(15, piece_set="hexominoes", most=True, **limits).fixed,
    "iterate": lambda limits: sum(1 for _ in boardcut.listing("halves", 20, **limits)),
    "recurrence": lambda limits: boardcut.recurrence("halves", 9, **limits),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_another_thread_runs_and_ctrl_c_is_heard(name: str) -> None:
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
        ENDLESS[name]({})
    signal.signal(signal.SIGINT, before)
    assert boardcut.count("halves", 6).count == 255


@pytest.mark.parametrize("name", ENDLESS)
def test_a_time_limit_never_passes_for_an_answer(name: str) -> None:
    with pytest.raises(boardcut.Incomplete, match="time_limit"):
        ENDLESS[name]({"time_limit": 0.1})


def test_the_terms_so_far_come_with_a_time_limit() -> None:
    with pytest.raises(boardcut.Incomplete, match="while counting halves") as caught:
        boardcut.counts("halves", [6, *[20] * 10**4], time_limit=0.5)
    assert caught.value.partial.terms[:1] in ([], [255])


def test_progress_names_its_stage_and_may_end_the_call() -> None:
    def progress(stage: str, share: float) -> None:
        if stage:
            raise LookupError(stage, 0 <= share <= 1)

    with pytest.raises(LookupError, match=r"'counting, in 2 pieces', True"):
        ENDLESS["split"]({"progress": progress})


def test_a_bar_is_drawn_and_cleared(capsys: pytest.CaptureFixture[str]) -> None:
    with pytest.raises(boardcut.Incomplete):
        ENDLESS["split"]({"progress": True, "time_limit": 1.5})
    *_, bar, blank, end = capsys.readouterr().err.split("\r")
    assert bar.startswith("counting, in 2 pieces [") and (blank.strip(), end) == ("", "")
