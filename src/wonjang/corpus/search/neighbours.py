"""What the likely articles say about the others: a rule brings its penalty, its decree and the article that applies it."""

import numpy as np

from wonjang.corpus.search.matching import Match, weighed
from wonjang.corpus.search.network import softmax
from wonjang.corpus.search.ragged import Floats, Ints, Ragged, best
from wonjang.corpus.search.tables import Tables

LEADERS = 10
_MOST_POINTS = 300  # of those that cite one leader


def among_the_others(rows: Ints, scores: Floats, match: Match, weights: Floats, tables: Tables) -> dict[str, Floats]:
    """`rows` are sorted, and `scores` are their first ranking."""
    articles, likely = tables.articles, softmax(scores)
    leaders = best(likely, LEADERS)
    pull = likely[leaders] * (np.arange(len(rows))[:, None] != leaders)  # of each leader on each other article
    law = articles.law[rows]
    same_law, same_act = law[:, None] == law[leaders], tables.laws.act[law][:, None] == tables.laws.act[law[leaders]]
    apart = np.abs(rows[:, None] - rows[leaders])
    titles = np.minimum(1, match.title)
    alike = np.einsum("at,lt->al", titles, titles[leaders] * weights) / (weighed(titles, weights)[:, None] + 1)
    ahead = scores[leaders] > scores[:, None]
    related = {
        "same_law": same_law,
        "same_act": same_act & ~same_law,
        "adjacent": same_law * (apart == 1),
        "nearby": same_law * np.exp(-apart / 6),
        "named_by_leader": _links(articles.refers_to, rows, leaders),
        "names_leader": _links(tables.standing.referred_by, rows, leaders),
        "cited_together": _cited_together(rows, leaders, tables),
        "rival_elsewhere": alike * ahead * ~same_act,
        "rival_in_law": alike * ahead * same_law,
    }
    features = {name: np.sqrt((pull * each).sum(axis=1)) for name, each in related.items()}
    return features | {
        "first_score": np.log(likely + 1e-5),
        "first_rank": np.log1p(np.argsort(np.argsort(-scores))),
        "first_lead": np.full(len(rows), likely.max()),
        "news": _news(match, weights, leaders[:3], ahead[:, :3]),
    }


def _links(links: Ragged, rows: Ints, leaders: Ints) -> Floats:
    linked = [links.row(row) for row in rows[leaders].tolist()]
    return np.column_stack([_counts(rows, each) / np.sqrt(max(1, len(each))) for each in linked])


def _cited_together(rows: Ints, leaders: Ints, tables: Tables) -> Floats:
    """Of the headnotes that cite each leader, the share that cite each article."""
    points, shares = tables.points, []
    for row in rows[leaders].tolist():
        citing = tables.standing.cited_by.row(row)
        citing = citing[:: 1 + len(citing) // _MOST_POINTS]
        shares.append(_counts(rows, points.cites.values[points.cites.spread(citing)[1]]) / (len(citing) + 2))
    return np.column_stack(shares)


def _counts(rows: Ints, named: Ints) -> Ints:
    places = np.minimum(np.searchsorted(rows, named), len(rows) - 1)
    return np.bincount(places[rows[places] == named], minlength=len(rows))


def _news(match: Match, weights: Floats, leaders: Ints, ahead: np.ndarray) -> Floats:
    """How much of the query an article matches that the leaders ahead of it do not."""
    covered = (match.whole[leaders] * ahead[:, :, None]).max(axis=1)
    return weighed(np.maximum(0, match.whole - covered), weights) / (float(weighed(match.whole, weights).max()) + 1e-6)
