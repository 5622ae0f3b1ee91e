"""A guide from everyday words to articles.

A subject lists the articles that a counsellor would open for one problem; a situation says when people need one
article. They only bring articles forward as candidates. What they say is always read from the corpus.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from msgspec import Struct

from wonjang.corpus.schema import article_key
from wonjang.corpus.search.encoding import Encoder
from wonjang.corpus.search.places import Places
from wonjang.corpus.search.ragged import Ragged, rarity, summed
from wonjang.corpus.search.speech import spoken_stem
from wonjang.corpus.search.tables import Articles, Guide, Laws
from wonjang.corpus.search.terms import pairs, plain, stem, stems, words
from wonjang.corpus.search.vocabulary import legal_wording, shipped
from wonjang.corpus.store import Corpus
from wonjang.errors import SetupError
from wonjang.law.refs import Numbered

_PLACE = re.compile(r"(?:(\D+) )?(\d+)(?:의(\d+))?")
_SITUATION = re.compile(r"(.+) 제(\d+)조(?:의(\d+))?\t(.+)")


class Subject(Struct, frozen=True):
    places: tuple[tuple[str, Numbered], ...]  # each law's name and article
    words: str


def read_subjects(lines: str) -> Iterator[Subject]:
    """A line is `민법 623, 626, 상법 54 | words`, and `@상임 = 상가건물 임대차보호법` shortens a name below it."""
    names: dict[str, str] = {}
    for line in lines.splitlines():
        if line.startswith("@"):
            short, _, names[short] = line[1:].partition(" = ")
        elif line and not line.startswith("#"):
            listed, _, text = line.rpartition(" | ")
            law, places = "", []
            for written in filter(None, listed.split(", ")):
                if not (place := _PLACE.fullmatch(written)):
                    raise SetupError(f"검색 안내 자료의 조문 표기가 올바르지 않습니다: {written} ({line})")
                law = " ".join(names.get(word, word) for word in place[1].split()) if place[1] else law
                places.append((law, Numbered(int(place[2]), int(place[3] or 0))))
            yield Subject(tuple(places), text)


def read_situations(lines: str) -> Iterator[Subject]:
    """A line is a ref, a tab, and words."""
    for line in lines.splitlines():
        if line and not line.startswith("#"):
            if not (read := _SITUATION.fullmatch(line)):
                raise SetupError(f"검색 안내 자료의 줄은 조문, 탭, 낱말 순이어야 합니다: {line}")
            yield Subject(((read[1], Numbered(int(read[2]), int(read[3] or 0))),), read[4])


def entries() -> Iterator[tuple[Subject, bool]]:
    """Each with whether it is a subject."""
    yield from ((each, True) for text in shipped("subjects") for each in read_subjects(text))
    yield from ((each, False) for text in shipped("situations") for each in read_situations(text))


def guide_of(
    listed: Iterable[tuple[Subject, bool]], corpus: Corpus, laws: Laws, articles: Articles, encoder: Encoder
) -> Guide:
    """An entry's articles are those that bear its numbers on the corpus's date. Call it once all else is encoded."""
    places, today = Places(laws, articles), corpus.date.toordinal()
    law_row = cache(lambda name: int(places.law_rows([law.id])[0]) if (law := corpus.law_on(name, corpus.date)) else -1)
    texts, cited, kinds = [], [], []
    for entry, is_subject in listed:
        of_laws = [law_row(name) for name, _ in entry.places]
        if max(of_laws) >= 0:
            _, rows = places.rows(np.array(of_laws), [article_key(number) for _, number in entry.places])
            cited.append(rows[(articles.starts[rows] <= today) & (today < articles.ends[rows])].tolist())
            texts.append(sorted({encoder.id_of(term) for term in _terms(entry.words)}))
            kinds.append(is_subject)
    terms = Ragged.of(texts)
    by_term, owners = terms.inverted(len(encoder.ids)), terms.spread(np.arange(len(terms)))[0]
    rare = rarity(np.diff(by_term.starts)[terms.values], len(terms))
    return Guide(by_term, summed(owners, rare**2, len(terms)), Ragged.of(cited), np.array(kinds, bool))


def _terms(text: str) -> Iterator[str]:
    """As a question's are made."""
    own = words(plain(text))
    legal = (root for entry in legal_wording(own, list(map(stem, own))) for root in stems(entry.legal))
    return (term for root in (*(spoken_stem(word)[0] for word in own), *legal) if root for term in pairs(root))
