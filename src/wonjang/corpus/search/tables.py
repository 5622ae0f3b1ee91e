"""The stored index: tantivy finds candidates, and arrays that are mapped from disk describe them."""

from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
from msgspec import Struct
from msgspec.structs import asdict, astuple

from wonjang.corpus.search.ragged import Flags, Floats, Ints, Names, Ragged
from wonjang.errors import SetupError

FOLDER = "search-2"  # the number is the version of the format
OPEN_END = 10**7  # the ordinal of a day that never comes

# The units of an article's text, in order. Its 항 follow.
LAW_NAME, HEADING, TITLE, FIRST_PARAGRAPH = range(4)

Table = TypeVar("Table", bound=Struct)
_DTYPES: dict[object, Any] = {Ints: np.int32, Floats: np.float32, Flags: bool, Names: str}


class Terms(Struct, frozen=True):
    """By term id. `spelled` is sorted, and `ids` gives the id of each of its entries."""

    spelled: Names
    ids: Ints
    in_articles: Ints
    in_titles: Ints
    in_points: Ints
    topicality: Floats  # how much a headnote's use of it says about which article is cited


class Laws(Struct, frozen=True):
    """A law that changes is read again into a new row, and the articles of its old row end."""

    ids: Names
    digests: Ints
    level: Ints  # 0 for an act or an office's own rules, 1 for a decree, 2 for a rule
    own: Flags  # an office's own rules
    act: Ints  # the act that a decree or rule carries out; an act has itself
    numbered: Ints  # the day since which its articles have had their numbers


class Articles(Struct, frozen=True):
    """One row for each span of days in which an article kept its title: by law and number, and the newest first."""

    law: Ints
    key: Ints
    starts: Ints
    ends: Ints
    first_unit: Ints
    unit_count: Ints
    units: Ragged  # the term ids of each unit
    refers_to: Ragged


class Decisions(Struct, frozen=True):
    ids: Names
    digests: Ints
    year: Ints
    authority: Floats  # 0..1, from the court, the bench and how often it is cited


class Points(Struct, frozen=True):
    """One row for each numbered point of a headnote."""

    decision: Ints
    cites: Ragged  # rows of Articles


class Standing(Struct, frozen=True):
    """What follows from the other tables, worked out once."""

    cited: Floats  # by article
    cited_lately: Floats
    cited_by: Ragged  # rows of Points
    referred_by: Ragged
    law_cited: Floats
    current_points: Flags  # false where the decision has since been replaced


class Profiles(Struct, frozen=True):
    """The language of the headnotes that cite each article: by term id, the articles, and how often for each."""

    articles: Ragged
    counts: Floats


class Guide(Struct, frozen=True):
    """One row for each entry of the guide of which an article is held."""

    by_term: Ragged
    weight: Floats  # of all its terms
    articles: Ragged
    is_subject: Flags  # or else a situation

    def in_entries(self, term_ids: Ints) -> Ints:
        return self.by_term.starts[term_ids + 1] - self.by_term.starts[term_ids]


class Tables(Struct, frozen=True):
    terms: Terms
    laws: Laws
    articles: Articles
    decisions: Decisions
    points: Points
    standing: Standing
    profiles: Profiles
    guide: Guide
    built_with: Ints  # how many laws and decisions there were when all was last worked out anew


def empty(kind: type[Table]) -> Table:
    if kind is Ragged:
        return kind(np.zeros(1, np.int64), np.zeros(0, np.int32))
    return kind(
        *(empty(inner) if _is_table(inner) else np.zeros(0, _DTYPES[inner]) for inner in get_type_hints(kind).values())
    )


def joined(first: Table, second: Table) -> Table:
    """The rows of both."""
    if isinstance(first, Ragged) and isinstance(second, Ragged):
        starts = np.concatenate([first.starts[:-1], second.starts + first.starts[-1]])
        return type(first)(starts, np.concatenate([first.values, second.values]))
    pairs = zip(astuple(first), astuple(second), strict=True)
    return type(first)(*(joined(*pair) if isinstance(pair[0], Struct) else np.concatenate(pair) for pair in pairs))


def save(table: Struct, stem: Path) -> None:
    for name, value in asdict(table).items():
        if isinstance(value, Struct):
            save(value, Path(f"{stem}.{name}"))
        else:
            np.save(f"{stem}.{name}.npy", value)


def load(kind: type[Table], stem: Path) -> Table:
    try:
        parts = ((Path(f"{stem}.{name}"), inner) for name, inner in get_type_hints(kind).items())
        return kind(*(load(inner, part) if _is_table(inner) else _mapped(part) for part, inner in parts))
    except (OSError, ValueError, EOFError) as error:
        raise unreadable(error) from error


def unreadable(cause: Exception) -> SetupError:
    return SetupError(f"검색 색인이 없거나 읽을 수 없습니다({cause}). `wonjang corpus reindex`로 다시 만드세요.")


def _mapped(part: Path) -> Any:
    # As a plain array, because indexing a memmap costs several times more.
    return np.asarray(np.load(f"{part}.npy", mmap_mode="r"))


def _is_table(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)
