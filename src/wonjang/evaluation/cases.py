"""A set of questions, each with the sources and the facts that a right answer has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wonjang.agent.intake import visible
from wonjang.checking.report import Status
from wonjang.documents.plain import decode_text
from wonjang.errors import InputError
from wonjang.evidence.wording import squeeze
from wonjang.grounding.quantities import read_quantities
from wonjang.law.dates import read_day
from wonjang.policy.risk import RiskLevel

if TYPE_CHECKING:
    from wonjang.checking.checker import Checker

KOREAN_LAW = Path(__file__).with_name("sets") / "korean-law.jsonl"
SAMPLE = KOREAN_LAW.with_name("sample.jsonl")

Row = TypeVar("Row")


class Case(Struct, frozen=True, omit_defaults=True):
    """With no `gold`, the right response is to abstain. A right answer states every one of `facts`."""

    id: str | int
    question: str
    gold: tuple[str, ...]
    facts: tuple[str, ...] = ()
    as_of: str | None = None
    field: str = ""
    risk: RiskLevel | None = None

    @property
    def day(self) -> date:
        return read_day(self.as_of or None)

    def is_stated_by(self, text: str) -> bool:
        return all(_states(text, fact) for fact in self.facts)


def read_cases(path: str | Path) -> tuple[Case, ...]:
    """A bad row refuses the whole set, since figures on a part of it would pass for figures on all of it."""
    path = Path(path)
    cases = tuple(read_row(path, number, line, Case) for number, line in numbered_lines(path))
    if not cases:
        raise InputError(f"{path}: 문항이 없습니다.")
    for case_id, count in Counter(case.id for case in cases).items():
        if count > 1:
            raise InputError(f"{path}: id가 겹칩니다: {case_id}")
    return cases


def spread(cases: Sequence[Case], limit: int | None) -> tuple[Case, ...]:
    """Evenly spaced, since a set is often sorted by field."""
    count = min(limit or len(cases), len(cases))
    return tuple(cases[index * len(cases) // count] for index in range(count))


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    lines = enumerate(decode_text(path.read_bytes()).split("\n"), start=1)
    return ((number, line) for number, line in lines if line.strip())


def read_row(path: Path, number: int, line: str, shape: type[Row]) -> Row:
    try:
        return msgspec.json.decode(line, type=shape)
    except msgspec.DecodeError as error:
        raise InputError(f"{path}: {number}번째 줄을 읽을 수 없습니다: {error}") from error


def resolve_gold(case: Case, checker: "Checker") -> tuple[Case, tuple[str, ...]]:
    """The case with each gold ref spelt as a ledger spells it, and those that the corpus does not hold on its date."""
    refs, missing = [], []
    for written in case.gold:
        citations = checker.check(visible(written), case.day, support=False).citations
        held = [one.identity for one in citations if one.identity and one.source and one.status is not Status.FAULT]
        refs += [str(ref.authority) for ref in held] or [written]
        missing += [] if held else [written]
    return replace(case, gold=tuple(dict.fromkeys(refs))), tuple(missing)


def _states(text: str, fact: str) -> bool:
    """A figure counts in any spelling, and 13년 does not state 3년."""
    fact = visible(fact)
    if figures := {quantity.amount for quantity in read_quantities(fact)}:
        return figures <= {quantity.amount for quantity in read_quantities(text)}
    return squeeze(fact) in squeeze(text)
