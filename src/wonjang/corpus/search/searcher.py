"""Search as the rest of wonjang calls it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property, lru_cache
from itertools import islice

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from wonjang.citations.forms import Citation, DecisionCitation, StatuteCitation
from wonjang.citations.reader import read_citations
from wonjang.corpus.provisions import InForce
from wonjang.corpus.schema import article_key, article_number
from wonjang.corpus.search.hits import Kind, SearchHit
from wonjang.corpus.search.network import sigmoid, trained
from wonjang.corpus.search.places import Places
from wonjang.corpus.search.query import read_query
from wonjang.corpus.search.ragged import Floats, Ints
from wonjang.corpus.search.ranking import VOTERS, Index, Weighted, second_features, weigh
from wonjang.corpus.search.relevance import article_scores, decision_scores, topic_features
from wonjang.corpus.search.tables import FOLDER
from wonjang.corpus.search.terms import terms
from wonjang.corpus.store import Corpus
from wonjang.corpus.treatment import overruled_warning, struck_warning
from wonjang.errors import InputError, LimitError
from wonjang.law.decisions import Decision
from wonjang.law.refs import Numbered, Part, StatuteRef
from wonjang.law.statutes import Law

LONGEST_QUERY = 20_000
MOST_EXTRA_QUERIES = 8
MOST_REFERRING = 60
_SECOND_HAND = 0.9  # what a hit keeps of its score when only an extra query found it
_OVERRULED = 0.6
_WITHOUT_STATUTES = 0.6  # how far a decision is trusted to be on topic when no article shares a term with the query
_MAY_CITE = re.compile(r"\d|[조條]")


class _Ranking(Struct, frozen=True):
    """Rows of the index, best first."""

    articles: Ints
    article_scores: Floats
    decisions: Ints
    decision_scores: Floats


class Searcher:
    """Threads may share one."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self._index, self._networks = corpus, Index(corpus.folder / FOLDER), trained()
        # An answer asks for statutes, then for decisions, then for passages, all of one question.
        self._weighted, self._ranking = lru_cache(16)(self._weigh), lru_cache(16)(self._rank)

    def search(
        self, query: str, *, as_of: date, kind: Kind | None = None, k: int = 10, extra_queries: Sequence[str] = ()
    ) -> list[SearchHit]:
        """Statutes in force on that day and decisions, best first. `extra_queries` say the same in other words."""
        if not query.strip():
            raise InputError("검색어가 비어 있습니다.")
        if len(extra_queries) > MOST_EXTRA_QUERIES:
            raise LimitError(f"추가 검색어는 {MOST_EXTRA_QUERIES}개까지 쓸 수 있습니다.")
        hits = self._hits(query, as_of, kind, k)
        for extra in extra_queries:
            hits += [
                replace(hit, score=round(_SECOND_HAND * hit.score, 4)) for hit in self._hits(extra, as_of, kind, k)
            ]
        distinct: dict[object, SearchHit] = {}
        for hit in sorted(hits, key=lambda hit: -hit.score):
            distinct.setdefault(hit.ref, hit)
        return list(distinct.values())[:k]

    def citations(self, query: str) -> tuple[Citation, ...]:
        return read_citations(query, self.corpus.names) if _MAY_CITE.search(query) else ()

    def cited(self, citation: Citation, as_of: date) -> list[SearchHit]:
        """What a citation names. An article that is not in force on that day comes with a warning."""
        if isinstance(citation, DecisionCitation):
            held = {each.id: each for number in citation.numbers for each in self.corpus.decisions_numbered(number)}
            return [self._decision_hit(each, 1.0) for each in held.values() if citation.court in (None, each.court)]
        if not (isinstance(citation, StatuteCitation) and citation.law and citation.article):
            return []
        law = self.corpus.law_on(citation.law, as_of) if citation.part is Part.MAIN else None
        if not (law and self.corpus.history(law, citation.article)):
            return []
        warning = "기준일에 시행 중인 조문으로 확인되지 않습니다."
        out_of_force = SearchHit(StatuteRef(law.name, citation.article), "", 1.0, warning, law.id)
        return [self._article_hit(law, citation.article, 1.0, as_of) or out_of_force]

    def referring(self, law_id: str, number: Numbered, as_of: date) -> list[SearchHit]:
        """The articles of the same act, its decree and its rule that refer to that article. They have no score."""
        referred_by, places = self._index.tables.standing.referred_by, self._places
        _, own = places.rows(places.law_rows([law_id]), [article_key(number)])
        rows = np.unique(referred_by.values[referred_by.spread(own)[1]])[:MOST_REFERRING]
        return list(self._article_hits(rows, np.zeros(len(rows)), as_of))

    def nearness(self, query: str, texts: Sequence[str]) -> list[float]:
        """How much of the query each text holds, from 0 to 1. What is asked counts for more than the story before it."""
        weighted = self._weighted(query)
        weights = weighted.for_articles * (1 + weighted.query.asked)
        shares = dict(zip(weighted.query.spelled, (weights / (weights.sum() + 1e-6)).tolist(), strict=True))
        return [sum(shares[term] for term in sorted(shares.keys() & terms(text))) for text in texts]

    @cached_property
    def _places(self) -> Places:
        return Places(self._index.tables.laws, self._index.tables.articles)

    def _hits(self, query: str, as_of: date, kind: Kind | None, k: int) -> list[SearchHit]:
        if len(query) > LONGEST_QUERY:
            raise LimitError(f"검색어는 {LONGEST_QUERY:,}자까지 쓸 수 있습니다: {len(query):,}자")
        cited = [hit for citation in self.citations(query) for hit in self.cited(citation, as_of)]
        hits = [hit for hit in cited if kind is None or isinstance(hit.ref, StatuteRef) == (kind == "statute")]
        ranking = self._ranking(query, as_of, max(k, VOTERS))
        if kind != "decision":
            hits += islice(self._article_hits(ranking.articles, ranking.article_scores, as_of), k)
        if kind != "statute":
            hits += self._decision_hits(ranking, k)
        return hits

    def _weigh(self, query: str) -> Weighted:
        return weigh(read_query(query, self._index.tables), self._networks["terms"])

    def _rank(self, query: str, as_of: date, count: int) -> _Ranking:
        weighted, tables = self._weighted(query), self._index.tables
        points = self._index.points(weighted, count + VOTERS)
        found = self._index.candidates(weighted, points.first(VOTERS), as_of, count if count > VOTERS else 0)
        rows: Ints = np.zeros(0, np.int64)
        scores: Floats = np.zeros(0)
        topical = _WITHOUT_STATUTES
        if found:
            features = second_features(found, self._networks["first"](found.features)[:, 0], weighted, tables)
            logits = self._networks["second"](features)[:, 0]
            topical = float(sigmoid(self._networks["topic"](topic_features(weighted, features, logits, tables)))[0, 0])
            order = np.argsort(-logits, kind="stable")
            rows, scores = found.rows[order], article_scores(logits[order], topical)
        return _Ranking(rows, scores, *decision_scores(points, rows, scores, topical, tables))

    def _article_hits(self, rows: Ints, scores: Floats, as_of: date) -> Iterator[SearchHit]:
        """The index knows only when an article may be in force, so the corpus has the last word."""
        tables, seen = self._index.tables, set()
        for row, score in zip(rows.tolist(), scores.tolist(), strict=True):
            law = self.corpus.law(str(tables.laws.ids[tables.articles.law[row]]))
            hit = law and self._article_hit(law, article_number(int(tables.articles.key[row])), score, as_of)
            if hit and hit.ref not in seen:
                seen.add(hit.ref)
                yield hit

    def _article_hit(self, law: Law, number: Numbered, score: float, as_of: date) -> SearchHit | None:
        provision = self.corpus.provision(law, number, as_of)
        if not isinstance(provision, InForce):
            return None
        warning = struck_warning(self.corpus, law, provision.article, as_of)
        return SearchHit(
            StatuteRef(provision.version.name, number if number.number else None),
            provision.article.title,
            round(score, 4),
            warning,
            law.id,
        )

    def _decision_hits(self, ranking: _Ranking, k: int) -> list[SearchHit]:
        hits: list[SearchHit] = []
        for row, score in zip(ranking.decisions.tolist(), ranking.decision_scores.tolist(), strict=True):
            if len({hit.ref for hit in hits if hit.score >= round(score, 4)}) >= k:
                break
            if decision := self.corpus.decision(str(self._index.tables.decisions.ids[row])):
                hit = self._decision_hit(decision, score)
                hits.append(replace(hit, score=round(score * _OVERRULED, 4)) if hit.warning else hit)
                # The decision that overruled it takes its place.
                later = (self._decision_hit(each.by, score) for each in self.corpus.graph.overrulings(decision))
                hits += (each for each in later if not each.warning)
        return hits

    def _decision_hit(self, decision: Decision, score: float) -> SearchHit:
        warning = overruled_warning(self.corpus, decision)
        return SearchHit(decision.ref, decision.title, round(score, 4), warning, decision.id)
