"""Reads decisions into the rows of the index: one for each point of their headnotes."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

import numpy as np
from msgspec import Struct

from wonjang.corpus.graph import CitedArticle
from wonjang.corpus.search.encoding import Encoder, Units
from wonjang.corpus.search.ragged import Ints, Ragged
from wonjang.corpus.search.tables import Decisions
from wonjang.corpus.store import Corpus
from wonjang.grounding.atoms import headnote_points
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT
from wonjang.progress import Progress

_DECISIONS_PER_REPORT = 5000
_FEW = 2000  # decisions; more are quicker to pick out of one pass over all
_LONGEST_PART = 1200  # characters; what follows is mostly separate opinions
_POINT_LETTERS = "가나다라마바사아자차카타파하"
_OFTEN_CITED = 50


class DecisionRows(Struct, frozen=True):
    decisions: Decisions
    days: Ints  # by decision
    decision: Ints  # by point, as are the rest
    texts: Ragged
    cited: list[list[CitedArticle]]


def read_decisions(corpus: Corpus, digests: Mapping[str, int], encoder: Encoder, progress: Progress) -> DecisionRows:
    """Reads those that `digests` names."""
    times_cited = corpus.graph.case_citation_counts() if digests else {}
    texts, ids, days, years, authority, owners, cited = Units(encoder), list[str](), [], [], [], [], []
    for decision, edges in _with_edges(corpus, digests):
        if len(ids) % _DECISIONS_PER_REPORT == 0:
            progress(f"검색 색인을 만드는 중: 판례 {len(ids):,}/{len(digests):,}건")
        listed = [edge for edge in edges if edge.headnote] or edges
        for point, issue, holding in points_of(decision):
            texts.add(f"{decision.title} {issue[:_LONGEST_PART]} {holding[:_LONGEST_PART]}")
            owners.append(len(ids))
            cited.append(cited_at(point, listed) if issue or holding else [])
        ids.append(decision.id)
        days.append(decision.decided.toordinal() if decision.decided else 0)
        years.append(decision.decided.year if decision.decided else decision.numbers[0].filing_year)
        authority.append(_authority(decision, times_cited.get(str(decision.ref), 0)))
    held = np.array([digests[each] for each in ids], np.int64)
    decisions = Decisions(np.array(ids, str), held, np.array(years, np.int32), np.array(authority, np.float32))
    return DecisionRows(decisions, np.array(days, np.int32), np.array(owners, np.int32), texts.finished(), cited)


def _with_edges(corpus: Corpus, ids: Collection[str]) -> Iterator[tuple[Decision, list[CitedArticle]]]:
    few, edges = len(ids) <= _FEW, defaultdict(list)
    for decision_id, edge in () if few else corpus.graph.all_articles_cited():
        edges[decision_id].append(edge)
    for decision in map(corpus.decision, sorted(ids)) if few else corpus.decisions(opinions=False):
        if decision and decision.numbers and decision.id in ids:
            yield decision, list(corpus.graph.articles_cited(decision.id)) if few else edges.pop(decision.id, [])


def points_of(decision: Decision) -> Iterator[tuple[int, str, str]]:
    """Each point's number, 판시사항 and 판결요지. A decision without headnotes has one empty point, numbered 0."""
    issues, holdings = _by_number(decision.issues), _by_number(decision.holdings)
    for number in sorted(issues.keys() | holdings.keys()) or [0]:
        yield number, issues.get(number, ""), holdings.get(number, "")


def cited_at(point: int, edges: list[CitedArticle]) -> list[CitedArticle]:
    return [edge for edge in edges if not point or edge.point in (0, point)]


def _by_number(text: str) -> dict[int, str]:
    points: dict[int, str] = {}
    for label, words in headnote_points(text):
        if words.strip():
            number = int(label) if label and label.isdecimal() else _POINT_LETTERS.find(label or " ") + 1
            points[number] = points.get(number, "") + words
    return points


def _authority(decision: Decision, times_cited: int) -> float:
    highest = decision.court in (SUPREME_COURT, CONSTITUTIONAL_COURT)
    reported = bool(decision.issues or decision.holdings)
    following = min(1.0, math.log1p(times_cited) / math.log1p(_OFTEN_CITED))
    return 0.3 * reported + 0.3 * highest + 0.1 * bool(decision.en_banc) + 0.3 * following
