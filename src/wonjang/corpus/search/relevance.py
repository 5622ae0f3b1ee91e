"""Scores from 0 to 1 that mean the same for every query."""

import numpy as np

from wonjang.corpus.search.network import sigmoid, softmax
from wonjang.corpus.search.ragged import Floats, Ints
from wonjang.corpus.search.ranking import Weighted
from wonjang.corpus.search.tables import Tables

_HIGHEST = 0.99  # only a source that the query cites scores 1
_GENERATION = 25  # years


def on_topic(weighted: Weighted, features: dict[str, Floats], logits: Floats) -> float:
    """How likely it is that the corpus has anything to say about the query."""
    return float(
        sigmoid((features["present"].max() + 0.4 * bool(weighted.query.cues) - 0.5 * weighted.query.unknown - 0.3) * 10)
    )


def article_scores(logits: Floats, topical: float) -> Floats:
    """The root spreads out the chances, which are small even for an article well worth reading."""
    return _HIGHEST * topical * np.sqrt(softmax(logits))


def decision_scores(
    points: Ints, nearness: Floats, articles: Ints, scores: Floats, topical: float, tables: Tables
) -> tuple[Ints, Floats]:
    """Decisions, best first: by their nearest point, whether it cites the articles found, and their authority."""
    decisions, cites = tables.points.decision[points], tables.points.cites
    by_row = np.zeros(len(tables.articles.law))
    by_row[articles] = scores / scores.max(initial=1e-6)
    voter, places = cites.spread(points)
    agrees = np.zeros(len(points))
    np.maximum.at(agrees, voter, by_row[cites.values[places]])
    years = tables.decisions.year[decisions]
    recent = np.exp((years - years.max(initial=0)) / _GENERATION)
    nearest = nearness.max(initial=1e-6)
    standing = 0.55 + 0.2 * agrees + 0.17 * tables.decisions.authority[decisions] + 0.08 * recent
    scored = _HIGHEST * topical * min(1.0, nearest) ** 0.5 * nearness / nearest * standing
    order = np.argsort(-scored, kind="stable")
    firsts = order[np.sort(np.unique(decisions[order], return_index=True)[1])]
    return decisions[firsts], scored[firsts]
