"""Korean legal answers and citation checks that rest only on text that was read."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wonjang.checking.report import Report, Status, Verdict
    from wonjang.errors import WonjangError
    from wonjang.evidence.sources import Passage, Source
    from wonjang.service.office import Wonjang
    from wonjang.wrapping.answers import GatedAnswer
    from wonjang.wrapping.run import AsyncGatedRun, GatedRun

__all__ = [
    "AsyncGatedRun",
    "GatedAnswer",
    "GatedRun",
    "Passage",
    "Report",
    "Source",
    "Status",
    "Verdict",
    "Wonjang",
    "WonjangError",
]

# Each name is imported when it is first used, so that a command pays only for what it runs.
_HOMES = {
    "checking.report": ("Report", "Status", "Verdict"),
    "errors": ("WonjangError",),
    "evidence.sources": ("Passage", "Source"),
    "service.office": ("Wonjang",),
    "wrapping.answers": ("GatedAnswer",),
    "wrapping.run": ("AsyncGatedRun", "GatedRun"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"wonjang.{home}"), name)
        raise AttributeError(f"module 'wonjang' has no attribute {name!r}")
