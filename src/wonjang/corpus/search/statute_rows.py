"""Reads laws into the rows of the index."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import groupby

import numpy as np

from wonjang.citations.names import SUBORDINATE_SUFFIXES, name_key
from wonjang.corpus.provisions import Wording
from wonjang.corpus.rulebooks_standing import OWN
from wonjang.corpus.schema import article_key
from wonjang.corpus.search.encoding import Encoder, Units
from wonjang.corpus.search.ragged import Ragged
from wonjang.corpus.search.references import Scope, references
from wonjang.corpus.search.tables import OPEN_END, Articles, Laws
from wonjang.corpus.store import Corpus
from wonjang.law.refs import Numbered
from wonjang.law.statutes import Law
from wonjang.progress import Progress

_LAWS_PER_REPORT = 200
_LEVELS = {"헌법": 0, "법률": 0, "대통령령": 1}
_RULE = 2
_CARRIES_OUT = re.compile(
    r"(.+?(?:법|법률))제(\d+)조(?:의(\d+))?.*(?:규정|규칙)$"
)  # a name such as 민법제312조의2단서의시행에관한규정
_DIVISION = re.compile(r"제\d+[편장절관](?:의\d+)?")


def read_statutes(
    corpus: Corpus, laws: Sequence[Law], digests: Mapping[str, int], encoder: Encoder, progress: Progress
) -> tuple[Laws, Articles]:
    """An article is linked only to those of `laws`, so give an act together with its decree and rule."""
    units, columns = Units(encoder), list[tuple[int, ...]]()
    rows: dict[tuple[int, int], list[int]] = defaultdict(list)
    named: list[list[tuple[Scope, int]]] = []
    for index, law in enumerate(laws):
        if index % _LAWS_PER_REPORT == 0:
            progress(f"검색 색인을 만드는 중: 법령 {index:,}/{len(laws):,}개")
        previous: list[int] = []
        above = _CARRIES_OUT.match(name_key(law.name))
        carried_out = [(Scope.ACT, article_key(Numbered(int(above[2]), int(above[3] or 0))))] if above else []
        for wording, paragraphs, starts, ends in _spans(corpus, law):
            key = article_key(wording.article.number)
            texts = (wording.version.name, _DIVISION.sub("", wording.heading), wording.article.title, *paragraphs)
            rows[index, key].append(len(columns))
            columns.append((index, key, starts, ends, len(units), len(texts)))
            for text in texts:
                units.add(text)
            named.append([*carried_out, *references(" ".join(paragraphs), previous)])
            previous += [key] * (key not in previous[-1:])
    family = _families(laws)
    refers_to = [
        sorted({to for scope, key in targets for to in rows.get((family[column[0]][scope], key), ())} - {row})
        for row, (column, targets) in enumerate(zip(columns, named, strict=True))
    ]
    own = np.array([law.id.startswith(OWN) for law in laws], bool)
    table = Laws(
        ids=np.array([law.id for law in laws], str),
        digests=np.array([digests[law.id] for law in laws], np.int64),
        level=np.array([_LEVELS.get(law.kind, _RULE) for law in laws], np.int32) * ~own,
        own=own,
        act=np.array([kin[Scope.ACT] for kin in family], np.int32),
        numbered=np.array([_numbered_on(corpus, law).toordinal() for law in laws], np.int32),
    )
    of_law, keys, starts_on, ends_on, first_unit, unit_count = np.array(columns, np.int32).reshape(-1, 6).T.copy()
    linked = Ragged.of(refers_to)
    return table, Articles(of_law, keys, starts_on, ends_on, first_unit, unit_count, units.finished(), linked)


def family_name(law: Law) -> str:
    """The same for an act, its decree and its rule."""
    name = name_key(law.name)
    if named := _CARRIES_OUT.match(name):
        return named[1]
    return next((name.removesuffix(suffix) for suffix in SUBORDINATE_SUFFIXES if name.endswith(suffix)), name)


def _numbered_on(corpus: Corpus, law: Law) -> date:
    """A whole rewrite starts the 부칙 afresh, so the first that is printed dates the numbering."""
    first = corpus.first_addendum(law.versions[-1])
    return (first and first.promulgated) or law.versions[0].promulgated


def _spans(corpus: Corpus, law: Law) -> Iterator[tuple[Wording, list[str], int, int]]:
    """Wordings under one title differ little, so that of the corpus's date stands for all, with any 항 yet to start."""
    # What stands before 제1조 counts only in a decree that has no articles and carries out one of an act.
    whole = (
        _CARRIES_OUT.match(name_key(law.name))
        and len(corpus.article_numbers(law)) == 1
        and not law.versions[-1].repeals
    )
    wordings = (wording for wording in corpus.wordings(law) if wording.article.number.number or whole)
    in_order = sorted(wordings, key=lambda wording: article_key(wording.article.number))
    for _, same in groupby(in_order, key=lambda wording: (wording.article.number, name_key(wording.article.title))):
        newest_first = list(same)
        shown = next((each for each in newest_first if each.starts <= corpus.date), newest_first[-1])
        starts, ends = min(each.starts for each in newest_first), max(each.ends or date.max for each in newest_first)
        paragraphs = list(
            dict.fromkeys(
                [*_paragraphs(shown), *(_paragraphs(newest_first[0]) if newest_first[0] is not shown else ())]
            )
        )
        yield shown, paragraphs, starts.toordinal(), OPEN_END if ends == date.max else ends.toordinal()


def _paragraphs(wording: Wording) -> list[str]:
    grouped = groupby(wording.article.clauses, key=lambda clause: clause.pinpoint.paragraph)
    return [" ".join(clause.text for clause in clauses) for _, clauses in grouped] or [""]


def _families(laws: Sequence[Law]) -> list[dict[Scope, int]]:
    """For each law, itself and the laws that it calls 법 and 영. Of namesakes, the one amended last is meant."""
    by_age = sorted(enumerate(laws), key=lambda each: each[1].versions[-1].promulgated)
    index_of = {name_key(law.name): index for index, law in by_age}
    families = []
    for index, law in enumerate(laws):
        name = family_name(law)
        act = index if name == name_key(law.name) else index_of.get(name, index)
        decree = index_of.get(f"{name}{SUBORDINATE_SUFFIXES[0]}", index)
        families.append({Scope.SAME_LAW: index, Scope.ACT: act, Scope.DECREE: decree})
    return families
