"""Reads every law into the rows of the index."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import groupby

import numpy as np
from msgspec import Struct

from wonjang.citations.names import SUBORDINATE_SUFFIXES, name_key
from wonjang.corpus.progress import Progress
from wonjang.corpus.provisions import Wording
from wonjang.corpus.schema import article_key
from wonjang.corpus.search.encoding import Encoder, Units
from wonjang.corpus.search.ragged import Ints, Ragged
from wonjang.corpus.search.references import Scope, references
from wonjang.corpus.search.tables import OPEN_END
from wonjang.corpus.store import Corpus
from wonjang.law.statutes import Law

_LAWS_PER_REPORT = 200
_LEVELS = {"헌법": 0, "법률": 0, "대통령령": 1}
_RULE = 2
_DIVISION = re.compile(r"제\d+[편장절관](?:의\d+)?")


class StatuteRows(Struct, frozen=True):
    """The columns of `tables.Laws` and `tables.Articles` that need no decision. `rows` is by law and article key."""

    law_ids: list[str]
    level: Ints
    act: Ints
    law: Ints
    key: Ints
    starts: Ints
    ends: Ints
    first_unit: Ints
    units: Ragged
    refers_to: Ragged
    rows: dict[tuple[int, int], list[int]]


def read_statutes(corpus: Corpus, encoder: Encoder, progress: Progress) -> StatuteRows:
    laws, units = list(corpus.laws()), Units(encoder)
    columns: list[tuple[int, int, int, int, int]] = []
    rows: dict[tuple[int, int], list[int]] = defaultdict(list)
    named: list[list[tuple[Scope, int]]] = []
    for index, law in enumerate(laws):
        if index % _LAWS_PER_REPORT == 0:
            progress(f"검색 색인을 만드는 중: 법령 {index:,}/{len(laws):,}개")
        for wording, starts, ends in _spans(corpus, law):
            key = article_key(wording.article.number)
            rows[index, key].append(len(columns))
            columns.append((index, key, starts, ends, len(units)))
            paragraphs = _paragraphs(wording)
            for text in (wording.version.name, _DIVISION.sub("", wording.heading), wording.article.title, *paragraphs):
                units.add(text)
            named.append([(scope, article_key(number)) for scope, number in references(" ".join(paragraphs))])
    law_of, key_of, starts_on, ends_on, first_unit = np.array(columns, np.int32).reshape(-1, 5).T.copy()
    family = _families(laws)
    refers_to = [
        sorted({to for scope, key in targets for to in rows.get((family[column[0]][scope], key), ())} - {row})
        for row, (column, targets) in enumerate(zip(columns, named, strict=True))
    ]
    return StatuteRows(
        law_ids=[law.id for law in laws],
        level=np.array([_LEVELS.get(law.kind, _RULE) for law in laws], np.int32),
        act=np.array([kin[Scope.ACT] for kin in family], np.int32),
        law=law_of,
        key=key_of,
        starts=starts_on,
        ends=ends_on,
        first_unit=np.append(first_unit, len(units)),
        units=units.finished(),
        refers_to=Ragged.of(refers_to),
        rows=dict(rows),
    )


def _spans(corpus: Corpus, law: Law) -> Iterator[tuple[Wording, int, int]]:
    """Wordings under one title differ little, so one stands for all: that of the corpus's date, or else the last."""
    wordings = (wording for wording in corpus.wordings(law) if wording.article.number.number)
    for _, same in groupby(wordings, key=lambda wording: (wording.article.number, name_key(wording.article.title))):
        newest_first = list(same)
        shown = next((each for each in newest_first if each.starts <= corpus.date), newest_first[-1])
        starts, ends = min(each.starts for each in newest_first), max(each.ends or date.max for each in newest_first)
        yield shown, starts.toordinal(), OPEN_END if ends == date.max else ends.toordinal()


def _paragraphs(wording: Wording) -> list[str]:
    grouped = groupby(wording.article.clauses, key=lambda clause: clause.pinpoint.paragraph)
    return [" ".join(clause.text for clause in clauses) for _, clauses in grouped] or [""]


def _families(laws: Sequence[Law]) -> list[dict[Scope, int]]:
    """For each law, itself and the laws that it calls 법 and 영. Of namesakes, the one amended last is meant."""
    by_age = sorted(enumerate(laws), key=lambda each: each[1].versions[-1].promulgated)
    index_of = {name_key(law.name): index for index, law in by_age}
    families = []
    for index, law in enumerate(laws):
        name = name_key(law.name)
        act = next((name.removesuffix(suffix) for suffix in SUBORDINATE_SUFFIXES if name.endswith(suffix)), "")
        decree = index_of.get(f"{act}{SUBORDINATE_SUFFIXES[0]}", index)
        families.append({Scope.SAME_LAW: index, Scope.ACT: index_of.get(act, index), Scope.DECREE: decree})
    return families
