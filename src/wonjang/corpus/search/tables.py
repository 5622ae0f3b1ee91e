"""The stored index: tantivy finds candidates, and arrays that are mapped from disk describe them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
from msgspec import Struct

from wonjang.corpus.search.ragged import Floats, Ints, Names, Ragged
from wonjang.errors import SetupError

FOLDER = "search-1"  # the number is the version of the format
OPEN_END = 10**7  # the ordinal of a day that never comes

# The units of an article's text, in order. Its 항 follow.
LAW_NAME, HEADING, TITLE, FIRST_PARAGRAPH = range(4)

Table = TypeVar("Table", bound=Struct)


class Terms(Struct, frozen=True):
    """By term id. `spelled` is sorted, and `ids` gives the id of each of its entries."""

    spelled: Names
    ids: Ints
    in_articles: Ints
    in_titles: Ints
    in_points: Ints
    topicality: Floats  # how much a headnote's use of it says about which article is cited


class Laws(Struct, frozen=True):
    ids: Names
    level: Ints  # 0 for an act, 1 for a decree, 2 for a rule
    act: Ints  # the act that a decree or rule carries out; an act has itself
    cited: Floats


class Articles(Struct, frozen=True):
    """One row for each span of days in which an article kept its title, in order of law and number."""

    law: Ints
    key: Ints
    starts: Ints
    ends: Ints
    first_unit: Ints
    units: Ragged  # the term ids of each unit
    cited: Floats
    cited_lately: Floats
    refers_to: Ragged
    referred_by: Ragged


class Points(Struct, frozen=True):
    """One row for each numbered point of a headnote."""

    decision: Ints
    cites: Ragged  # rows of Articles
    cited_by: Ragged  # by row of Articles


class Decisions(Struct, frozen=True):
    ids: Names
    year: Ints
    authority: Floats  # 0..1, from the court, the bench and how often it is cited


class Profiles(Struct, frozen=True):
    """The language of the headnotes that cite each article: by term id, the articles, and how often for each."""

    articles: Ragged
    counts: Floats


class Tables(Struct, frozen=True):
    terms: Terms
    laws: Laws
    articles: Articles
    points: Points
    decisions: Decisions
    profiles: Profiles


def save(table: Struct, stem: Path) -> None:
    for name, part, _ in _parts(type(table), stem):
        value = getattr(table, name)
        if isinstance(value, Struct):
            save(value, part)
        else:
            np.save(f"{part}.npy", value)


def load(kind: type[Table], stem: Path) -> Table:
    try:
        return kind(
            *(
                load(inner, part) if isinstance(inner, type) and issubclass(inner, Struct) else _mapped(part)
                for _, part, inner in _parts(kind, stem)
            )
        )
    except (OSError, ValueError, EOFError) as error:
        raise unreadable(error) from error


def unreadable(cause: Exception) -> SetupError:
    return SetupError(f"검색 색인이 없거나 읽을 수 없습니다({cause}). `wonjang corpus reindex`로 다시 만드세요.")


def _mapped(part: Path) -> Any:
    # As a plain array, because indexing a memmap costs several times more.
    return np.asarray(np.load(f"{part}.npy", mmap_mode="r"))


def _parts(kind: type[Struct], stem: Path) -> Iterator[tuple[str, Path, Any]]:
    return ((name, stem.with_name(f"{stem.name}.{name}"), inner) for name, inner in get_type_hints(kind).items())
