"""A question as terms, each with what is known of how much it matters."""

import re
from itertools import pairwise

import numpy as np
from msgspec import Struct

from wonjang.corpus.search.ragged import Flags, Floats, Ints, rarity
from wonjang.corpus.search.speech import manners, spoken_stem
from wonjang.corpus.search.tables import Tables
from wonjang.corpus.search.terms import pairs, plain, stem, stems, words
from wonjang.corpus.search.vocabulary import legal_wording

MOST_ISSUES = 12
# A sentence's end, or a comma that closes a clause.
_AN_AGE = re.compile(r"((?:몇|\d) ?살)인")  # 몇 살인가요 is not about 살인
_BREAK = re.compile(r"(?<=[가-힣)])[.!]+\s*|(?<=\?)\s*|\n+|(?<=[며고지데]),\s*")
_ASKS = re.compile(r"\?|(?:까요?|나요|가요|[는은인한할]지요?|[는은인한]가|궁금\S*|싶습니다|싶어요|주세요|알려줘)\W*$")


class Query(Struct, frozen=True):
    """Arrays run over the distinct terms that the corpus has."""

    spelled: list[str]
    term_ids: Ints
    features: dict[str, Floats]
    issues: Flags  # for each clause of the question, its terms
    follows: Flags  # whether the second term comes right after the first
    asked: Flags  # in a sentence that asks, rather than in the story before it
    written: Flags  # in the question itself, and not only in the legal wording for it
    unknown: float  # the share of its own terms that the corpus lacks
    unknown_supplied: float  # and of the legal wording for it
    cues: int  # how many entries of the vocabulary apply
    manners: dict[str, int]


class _Use(Struct):
    """How the question uses one term."""

    times: int = 0
    times_asked: int = 0
    last_clause: float = 0
    opens_word: int = 0
    closes_word: int = 0
    word_length: int = 0
    inflected_noun: int = 0
    verb: int = 0
    supplied: int = 0
    supplied_by_several: int = 0
    supplied_for_asked: int = 0
    supplied_among: int = 0


def read_query(text: str, tables: Tables) -> Query:
    text = _AN_AGE.sub(r"\1 인", plain(text))
    printed = [clause for clause in _BREAK.split(text) if words(clause)]
    clauses, asking = list(map(words, printed)), _asking(printed)
    uses: dict[str, _Use] = {}
    sequences = [
        _count(clause, asks, (n + 1) / len(clauses), uses)
        for n, (clause, asks) in enumerate(zip(clauses, asking, strict=True))
    ]
    own_terms = len(uses)
    everything = [word for clause in clauses for word in clause]
    asked_words = [word for clause, asks in zip(clauses, asking, strict=True) if asks for word in clause]
    supplied = _supply(everything, asked_words, uses, forms=bool(_known(list(uses), tables)[0]))
    spelled, term_ids = _known(list(uses), tables)
    slot = {term: index for index, term in enumerate(spelled)}
    follows = np.zeros((len(slot), len(slot)), bool)
    for sequence in (*sequences, *supplied):
        for first, second in pairwise(sequence):
            if first in slot and second in slot:
                follows[slot[first], slot[second]] = True
    issues = np.zeros((min(len(sequences), MOST_ISSUES), len(slot)), bool)
    for index, sequence in enumerate(sequences):
        issues[index * len(issues) // len(sequences), [slot[term] for term in sequence if term in slot]] = True
    features = _features([uses[term] for term in spelled], spelled, term_ids, tables)
    written = features["times"] > 0
    asked = (features["times_asked"] > 0) | (features["supplied_for_asked"] > 0)
    unknown = 1 - written.sum() / max(1, own_terms)
    unknown_supplied = 1 - ((~written).sum() + 1) / (len(uses) - own_terms + 1)
    return Query(
        spelled,
        term_ids,
        features,
        issues,
        follows,
        asked,
        written,
        unknown,
        unknown_supplied,
        len(supplied),
        manners(text),
    )


def _asking(clauses: list[str]) -> list[bool]:
    """The last clause asks, as does any in the form of a question, and a clause that runs on into one that asks."""
    flags: list[bool] = []
    for clause in reversed(clauses):
        flags.append(not flags or bool(_ASKS.search(clause)) or (flags[-1] and clause.rstrip()[-1] in "며고지데"))
    return flags[::-1]


def _count(clause: list[str], asks: bool, place: float, uses: dict[str, _Use]) -> list[str]:
    sequence = []
    for word in clause:
        root, is_verb = spoken_stem(word)
        own = pairs(root) if root else []
        for index, term in enumerate(own):
            use = uses.setdefault(term, _Use())
            use.times += 1
            use.times_asked += asks
            use.last_clause = place
            use.opens_word |= index == 0
            use.closes_word |= index == len(own) - 1
            use.word_length = max(use.word_length, len(root))
            use.inflected_noun |= len(root) < len(word) and not is_verb
            use.verb |= is_verb
        sequence += own
    return sequence


def _supply(everything: list[str], asked_words: list[str], uses: dict[str, _Use], *, forms: bool) -> list[list[str]]:
    """Without `forms`, 언제까지 does not make an article about some period seem to answer."""
    for_asked = set(legal_wording(asked_words, list(map(stem, asked_words))))
    sequences = []
    for entry in legal_wording(everything, list(map(stem, everything))):
        if entry.about_form and not forms:
            continue
        roots = stems(entry.legal)
        sequences.append([term for root in roots for term in pairs(root)])
        for term in dict.fromkeys(sequences[-1]):
            use = uses.setdefault(term, _Use())
            use.supplied += 1
            use.supplied_by_several = max(use.supplied_by_several, len(entry.needs) - 1)
            use.supplied_for_asked |= entry in for_asked
            use.supplied_among = min(use.supplied_among or len(roots), len(roots))
    return sequences


def _known(terms: list[str], tables: Tables) -> tuple[list[str], Ints]:
    held, wanted = tables.terms, np.array(terms, "U2")
    places = np.searchsorted(held.spelled, wanted)
    known = places < len(held.spelled)
    known[known] = held.spelled[places[known]] == wanted[known]
    return wanted[known].tolist(), held.ids[places[known]]


def _features(uses: list[_Use], spelled: list[str], term_ids: Ints, tables: Tables) -> dict[str, Floats]:
    features = {name: np.array([getattr(use, name) for use in uses], float) for name in _Use.__struct_fields__}
    for name in ("times", "times_asked", "word_length", "supplied", "supplied_among"):
        features[name] = np.log1p(features[name])
    terms, articles, points = tables.terms, len(tables.articles.law), len(tables.points.decision)
    in_articles, in_points = terms.in_articles[term_ids], terms.in_points[term_ids]
    return features | {
        "rare_in_articles": rarity(in_articles, articles),
        "rare_in_points": rarity(in_points, points),
        "rare_in_guide": rarity(tables.guide.in_entries(term_ids), len(tables.guide.articles)),
        "in_guide": np.minimum(tables.guide.in_entries(term_ids), 3) / 3,
        "titular": np.log((terms.in_titles[term_ids] + 0.2) / (in_articles + 5)),
        "in_a_title": np.minimum(terms.in_titles[term_ids], 3) / 3,
        "topicality": terms.topicality[term_ids],
        "syllables": np.array([len(term) for term in spelled], float),
        "query_length": np.full(len(uses), np.log1p(np.count_nonzero(features["times"]))),
    }
