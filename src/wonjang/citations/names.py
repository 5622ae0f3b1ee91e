"""The names of laws that the reader knows, looked up without regard to spaces and dots."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType

from wonjang.citations.plain import DOTS, PlainText
from wonjang.citations.short_names import SHORT_NAMES

SUBORDINATE_SUFFIXES = ("시행령", "시행규칙")
_IGNORED = " ,「」『』" + DOTS
_GLOSS = re.compile(r"\([^()]*\)")
# Each of these stands for different laws in different texts, so it is never learnt as one law's name.
_AMBIGUOUS = frozenset(
    """법 법률 영 령 규칙 규정 시행령 시행규칙 법시행령 법시행규칙 동법 같은법 구법 신법 개정법 개정법률 현행법 특례법 특별법
    기본법 특별조치법 특조법 임시조치법 임대차보호법 임대차법 보호법 노동법 세법 행정법 회사법 법령 헌법""".split()  # noqa: SIM905
)


def name_key(name: str) -> str:
    """What two spellings of one name have in common."""
    for mark in _IGNORED:
        if mark in name:
            name = name.replace(mark, "")
    return name


def _keyed(names: Iterable[str]) -> dict[str, str]:
    """Where spellings share a key, the longest wins: it is the modern one, with spaces."""
    spellings = sorted((name for name in names if name and "\n" not in name), key=len)
    return dict(zip(name_key("\n".join(spellings)).split("\n"), spellings, strict=False))


class LawNames:
    """Official names outrank the built-in short names, which outrank learnt short names and mere mentions."""

    def __init__(
        self,
        official: Iterable[str],
        short: Mapping[str, str] = MappingProxyType({}),
        mentioned: Iterable[str] = (),
    ) -> None:
        held = _keyed(official)
        learnt = _keyed(mentioned) | {name_key(alias): name for alias, name in short.items()}
        built_in = {alias: held.get(name_key(name), name) for name, aliases in SHORT_NAMES.items() for alias in aliases}
        clipped = {key[:-1]: name for key, name in held.items() if key.endswith("관한법률")}
        self._names = {key: name for key, name in learnt.items() if key not in _AMBIGUOUS} | clipped | built_in | held
        self._held = held
        odd = {PlainText(key).text: name for key, name in held.items() if not key.isalnum()}
        self._odd = tuple(sorted(odd, key=len, reverse=True))
        self._names = {_GLOSS.sub("", key): name for key, name in odd.items()} | odd | self._names
        self.endings = frozenset(key[-1:] for key in self._names)  # the last characters of all names
        self._longest: dict[str, int] = {}
        for key in sorted(self._names, key=len):
            self._longest[key[-3:]] = len(key)

    def resolve(self, written: str) -> str | None:
        """The official name for a name as someone typed it, or None."""
        return self.find(name_key("".join(PlainText(written).text.split())))

    def find(self, key: str) -> str | None:
        """The official name for a `name_key`. A short name passes to its 시행령 and 시행규칙."""
        if name := self._names.get(key):
            return name
        for suffix in SUBORDINATE_SUFFIXES:
            if key.endswith(suffix) and (act := self._names.get(key.removesuffix(suffix))):
                return self._names.get(name_key(act) + suffix)
        return None

    def odd_name_ending(self, text: str) -> str | None:
        """The key of a name with brackets or a hyphen in it, such as 이러닝(전자학습)산업…, that the text ends with."""
        key = name_key(text.replace("\n", ""))
        return next(filter(key.endswith, self._odd)) if key.endswith(self._odd) else None

    def begin_with(self, word: str) -> bool:
        """Whether some law's name begins with the word, which shows that 온라인 and 국가 are nouns, however they end."""
        index = bisect_left(self._ordered, word)
        return index < len(self._ordered) and self._ordered[index].startswith(word)

    @cached_property
    def _ordered(self) -> list[str]:
        return sorted(self._held)

    def longest_ending_like(self, key: str) -> int:
        """The length of the longest key that ends as `key` does, which tells a backward search when to stop."""
        return self._longest.get(key[-3:], 0)
