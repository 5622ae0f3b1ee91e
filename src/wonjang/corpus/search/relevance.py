"""Scores from 0 to 1 that mean the same for every query."""

import numpy as np

from wonjang.corpus.search.network import softmax
from wonjang.corpus.search.ragged import Floats, Ints
from wonjang.corpus.search.ranking import Weighted
from wonjang.corpus.search.tables import Tables
from wonjang.corpus.search.votes import Nearest

_HIGHEST = 0.99  # only a source that the query cites scores 1
_HIGHEST_DECISION = 0.85  # so that an article that clearly answers comes first
_GENERATION = 25  # years
_OF_THE_BEST = (
    *("query_length", "nearest_point", "nearest_subject", "nearest_situation", "nearest_text"),
    *("present", "text_written", "title_repeated", "law_cited", "guide", "situation", "subject"),
)


def topic_features(
    weighted: Weighted, features: dict[str, Floats], logits: Floats, tables: Tables
) -> dict[str, Floats]:
    """What tells whether the corpus has anything to say about the query, as one row."""
    query, weight, top = weighted.query, weighted.for_articles, int(logits.argmax())
    values = {
        "corpus": np.log1p(len(tables.articles.law)),
        "unknown": query.unknown,
        "unknown_supplied": query.unknown_supplied,
        "cues": np.log1p(query.cues),
        "weight": np.log1p(weight.sum()),
        "heaviest": weight.max(),
        "in_titles": (query.features["in_a_title"] * query.written).sum() / (query.written.sum() + 1),
        "in_guide": (query.features["in_guide"] * query.written).sum() / max(1, query.written.sum()),
        "supplied": weight[~query.written].sum() / (weight.sum() + 1e-6),
        "best": logits[top],
        "lead": softmax(logits)[top],
        "matched": np.log1p(weight.sum() * features["text"][top]),
        "matched_title": np.log1p(weight.sum() * features["title"][top]),
        "matched_phrases": np.log1p(weight.sum() * features["phrases"].max()),
    }
    values |= {name: features[name][top] for name in _OF_THE_BEST} | query.manners
    return {name: np.array([value], float) for name, value in values.items()}


def article_scores(logits: Floats, topical: float) -> Floats:
    """Mostly how an article stands beside the best, and a little how clearly the best leads."""
    chances = softmax(logits)
    return np.asarray(_HIGHEST * topical * (chances / chances.max()) ** 0.4 * chances.max() ** 0.15)


def decision_scores(
    points: Nearest, articles: Ints, scores: Floats, topical: float, tables: Tables
) -> tuple[Ints, Floats]:
    """Decisions, best first: by their nearest point, whether it cites the articles found, and their authority."""
    decisions, cites = tables.points.decision[points.rows], tables.points.cites
    by_row = np.zeros(len(tables.articles.law))
    by_row[articles] = scores / scores.max(initial=1e-6)
    voter, places = cites.spread(points.rows)
    agrees = np.zeros(len(decisions))
    np.maximum.at(agrees, voter, by_row[cites.values[places]])
    years = tables.decisions.year[decisions]
    recent = np.exp((years - years.max(initial=0)) / _GENERATION)
    nearest = points.nearness.max(initial=1e-6)
    standing = np.exp(0.4 * agrees + 2.2 * tables.decisions.authority[decisions] + 0.35 * recent)
    scored = points.nearness * standing
    scored *= _HIGHEST_DECISION * topical * min(1.0, nearest) ** 0.4 / scored.max(initial=1e-6)
    order = np.argsort(-scored, kind="stable")
    firsts = order[np.sort(np.unique(decisions[order], return_index=True)[1])]
    return decisions[firsts], scored[firsts]
