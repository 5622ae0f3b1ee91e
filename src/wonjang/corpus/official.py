"""What sets a text from the 법제처 service apart from one from the public repositories.

The service gives a law in two forms. A promulgated text prints every change made so far, started or not, as the
repositories do. A consolidated text prints exactly what was in force from one day, and says nothing of any other.
"""

from collections.abc import Iterable
from datetime import date

from msgspec import Struct

from wonjang.law.statutes import Version

# A reply does not carry its 법령일련번호, so its serial is made of its act, and of its day if it is consolidated.
SERIAL = "official:"
_FROM = "@"
RULE = "admrul-"  # opens the id of a 행정규칙


class Listed(Struct, frozen=True, order=True, array_like=True):
    """A day from which an act changes the law, by the service's own list."""

    starts: date
    promulgated: date
    number: str


class Remarks(Struct, frozen=True, array_like=True):
    """What only the service tells. A reply that someone saved has no `schedule` and no `confirmed`."""

    stages: str = ""  # 20261231:제5조,제12조
    rulings: tuple[tuple[int, str], ...] = ()  # 위헌 notes, each with the `article_key` of its article
    schedule: tuple[Listed, ...] = ()
    confirmed: date | None = None  # the day on which the schedule was read


def official_serial(promulgated: date, number: str, in_force_from: date | None = None) -> str:
    return f"{SERIAL}{promulgated}:{number}{f'{_FROM}{in_force_from}' if in_force_from else ''}"


def is_official(version: Version) -> bool:
    return version.serial.startswith(SERIAL)


def is_consolidated(version: Version) -> bool:
    return _FROM in version.serial


def succession(versions: Iterable[Version]) -> list[Version]:
    """The texts that a law's history is traced through. The service's text of an act stands in for any other copy."""
    versions = list(versions)
    if not any(map(is_official, versions)):
        return versions
    # With nothing better, consolidated texts give search and `history` something to go on.
    traced = [each for each in versions if not is_consolidated(each)] or versions
    official = {(each.promulgated, each.act_number): each for each in sorted(traced, key=_serial) if is_official(each)}
    return [each for each in traced if official.get((each.promulgated, each.act_number), each) is each]


def _serial(version: Version) -> str:
    return version.serial
