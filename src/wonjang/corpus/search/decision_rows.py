"""Reads every decision into the rows of the index: one for each point of its headnotes."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

import numpy as np
from msgspec import Struct

from wonjang.corpus.graph import CitedArticle
from wonjang.corpus.progress import Progress
from wonjang.corpus.search.encoding import Encoder, Units
from wonjang.corpus.search.ragged import Ints, Ragged
from wonjang.corpus.search.tables import Decisions
from wonjang.corpus.store import Corpus
from wonjang.grounding.atoms import _points as headnote_points
from wonjang.law.decisions import Decision
from wonjang.law.refs import CONSTITUTIONAL_COURT, SUPREME_COURT

_DECISIONS_PER_REPORT = 5000
_LONGEST_POINT = 1200  # characters; what follows is mostly separate opinions
_POINT_LETTERS = "가나다라마바사아자차카타파하"
_OFTEN_CITED = 50


class DecisionRows(Struct, frozen=True):
    """A point has two units: the case's title with the 판시사항, and the 판결요지."""

    decisions: Decisions
    days: Ints  # by decision
    decision: Ints
    units: Ragged
    cited: list[list[CitedArticle]]


def read_decisions(corpus: Corpus, encoder: Encoder, progress: Progress, leave_out: Collection[str]) -> DecisionRows:
    edges = defaultdict(list)
    for decision_id, edge in corpus.graph.all_articles_cited():
        edges[decision_id].append(edge)
    times_cited = corpus.graph.case_citation_counts()
    units, ids, days, years, authority, owners, cited = Units(encoder), [], [], [], [], [], []
    for count, decision in enumerate(corpus.decisions(opinions=False)):
        if count % _DECISIONS_PER_REPORT == 0:
            progress(f"검색 색인을 만드는 중: 판례 {count:,}건")
        if decision.id in leave_out or not decision.numbers:
            continue
        own = edges.pop(decision.id, [])
        listed = [edge for edge in own if edge.headnote] or own
        for point, issue, holding in points_of(decision):
            units.add(f"{decision.title} {issue[:_LONGEST_POINT]}")
            units.add(holding[:_LONGEST_POINT])
            owners.append(len(ids))
            cited.append(cited_at(point, listed) if issue or holding else [])
        ids.append(decision.id)
        days.append(decision.decided.toordinal() if decision.decided else 0)
        years.append(decision.decided.year if decision.decided else decision.numbers[0].filing_year)
        authority.append(_authority(decision, times_cited.get(str(decision.ref), 0)))
    decisions = Decisions(np.array(ids, str), np.array(years, np.int32), np.array(authority, np.float32))
    return DecisionRows(decisions, np.array(days, np.int32), np.array(owners, np.int32), units.finished(), cited)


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
