"""How long work says what it is doing."""

from collections.abc import Callable

Progress = Callable[[str], None]


def silent(_status: str) -> None:
    """The progress of a caller who shows none."""
