"""How long work says what it is doing."""

import time
from collections.abc import Callable

SECONDS_BETWEEN_COUNTS = 5

Progress = Callable[[str], None]


def silent(_status: str) -> None:
    """The progress of a caller who shows none."""


def now_and_then(progress: Progress) -> Progress:
    """For a running count: passes one on every few seconds, so that quick work says nothing."""
    last = time.monotonic()

    def tell(status: str) -> None:
        nonlocal last
        if time.monotonic() - last > SECONDS_BETWEEN_COUNTS:
            progress(status)
            last = time.monotonic()

    return tell
