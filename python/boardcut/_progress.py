"""One line on standard error that says how far a long call is."""

import sys
import time
from collections.abc import Callable

Progress = bool | Callable[[str, float], object] | None

PATIENCE = 1.0
WIDTH = 30


class Meter:
    def __init__(self, progress: Progress) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise TypeError("progress: give True, False, or a function of the stage and the share")
        self.progress, self.started, self.written = progress, time.monotonic(), 0

    def show(self, stage: str, share: float) -> None:
        seconds = time.monotonic() - self.started
        if callable(self.progress):
            self.progress(stage, share)
        elif seconds > PATIENCE and (is_watched() if self.progress is None else self.progress):
            bar = "=" * round(share * WIDTH)
            line = f"{stage or 'working'} [{bar:{WIDTH}}] {share:4.0%}  {seconds:.0f} s"
            print(f"\r{line:{self.written}}", end="", file=sys.stderr, flush=True)
            self.written = max(self.written, len(line))

    def clear(self) -> None:
        if self.written:
            print(f"\r{'':{self.written}}\r", end="", file=sys.stderr, flush=True)
            self.written = 0


def is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
