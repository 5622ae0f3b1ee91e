"""Ranks articles: four ways to find candidates, then a learnt score, then a second look at each among the others."""

from datetime import date
from pathlib import Path

import numpy as np
from msgspec import Struct

from wonjang.corpus.search.matching import Match
from wonjang.corpus.search.neighbours import among_the_others
from wonjang.corpus.search.network import Network, sigmoid
from wonjang.corpus.search.postings import Postings
from wonjang.corpus.search.query import Query
from wonjang.corpus.search.ragged import Flags, Floats, Ints, best
from wonjang.corpus.search.tables import Tables, load
from wonjang.corpus.search.votes import Nearest, by_guide, by_profile, by_votes

BY_TEXT, BY_LIKELY_LAW, LEADERS, MOST_LINKED = 80, 60, 4, 40
BY_SIGNAL = {"votes": 60, "profile": 50, "subject_votes": 35, "situation": 20, "guide": 35}
VOTERS = 100
SEARCHED_TERMS = 48
RARITIES = ("rare_in_articles", "rare_in_points", "rare_in_guide")
_DEPTH = 8  # times as many articles are fetched as are kept by their text alone
_AS_IF_CITED = 3000  # an office's own rules rank like an act that courts cite this often


class Weighted(Struct, frozen=True):
    """A query with each term's weight in the text of a statute, of a headnote and of the guide."""

    query: Query
    for_articles: Floats
    for_points: Floats
    for_guide: Floats


class Candidates(Struct, frozen=True):
    rows: Ints
    match: Match
    features: dict[str, Floats]


class Index:
    def __init__(self, folder: Path) -> None:
        self.tables = load(Tables, folder / "tables")
        self._articles, self._points = Postings(folder / "articles"), Postings(folder / "points")
        self._law_cited = np.log1p(self.tables.standing.law_cited + _AS_IF_CITED * self.tables.laws.own)
        self._in_guide = np.bincount(self.tables.guide.articles.values, minlength=len(self.tables.articles.law))

    def points(self, weighted: Weighted, count: int = VOTERS) -> Nearest:
        """The nearest points of headnotes, each with the share of the query that it matches."""
        query, weights = weighted.query, weighted.for_points
        chosen = best(weights, SEARCHED_TERMS)
        rows, scores = self._points.top(
            query.term_ids[chosen], weights[chosen] / query.features["rare_in_points"][chosen], count
        )
        current = self.tables.standing.current_points[rows]
        return Nearest(rows[current], scores[current] / (weights.sum() + 1e-6))

    def candidates(self, weighted: Weighted, points: Nearest, day: date, count: int = 0) -> Candidates | None:
        """At least `count` articles, if that many in force on the day share a term with the query."""
        tables, today, query = self.tables, day.toordinal(), weighted.query
        in_force = (tables.articles.starts <= today) & (today < tables.articles.ends)
        signals = by_votes(tables, points) | by_profile(tables, query, weighted.for_points)
        signals |= by_guide(tables, query, weighted.for_guide)
        lists = [
            *self._by_text(weighted, max(count, BY_TEXT), in_force, today),
            *(best(signals[name], most, in_force) for name, most in BY_SIGNAL.items()),
        ]
        linked = self._linked(np.concatenate([found[:LEADERS] for found in lists]))
        rows = np.unique(np.concatenate([*lists, linked[in_force[linked]][:MOST_LINKED]]))
        if not len(rows):
            return None
        match = Match(query, rows, tables)
        features = match.features(weighted.for_articles) | self._standing(rows)
        for name, signal in signals.items():
            features[name] = np.log1p(10 * signal[rows])
            features[f"{name}_relative"] = np.sqrt(signal[rows] / (signal[rows].max() + 1e-6))
        family = np.unique(tables.laws.act[tables.articles.law[rows]], return_inverse=True)[1]
        for name, power in (("text", 8), ("votes", 2), ("profile", 6), ("subject_votes", 2), ("guide", 8)):
            mass = np.bincount(family, features[f"{name}_relative"] ** power)
            features[f"family_{name}"] = np.sqrt(mass / (mass.sum() + 1e-6))[family]
        about_the_query = {
            "query_length": query.features["query_length"][0],
            "everyday": query.cues / np.sqrt(1 + query.written.sum()),
            "nearest_point": points.nearness.max(initial=0),
            "nearest_subject": signals["subject"][rows].max(),
            "nearest_situation": signals["situation"][rows].max(),
            "nearest_text": features["text"].max(),
        }
        features |= {name: np.full(len(rows), value) for name, value in about_the_query.items()}
        return Candidates(rows, match, features)

    def _by_text(self, weighted: Weighted, count: int, in_force: Flags, today: int) -> tuple[Ints, Ints]:
        """The best by their text, and the best once it counts how much their law is used."""
        query, chosen = weighted.query, best(weighted.for_articles, SEARCHED_TERMS)
        term_ids = query.term_ids[chosen]
        boosts = weighted.for_articles[chosen] / query.features["rare_in_articles"][chosen]  # tantivy puts it back
        depth = _DEPTH * BY_TEXT + count
        # Filtering by date inside tantivy is several times slower, and seldom needed.
        rows, scores = self._articles.top(term_ids, boosts, depth)
        if len(rows) == depth and in_force[rows].sum() < depth / 2:
            rows, scores = self._articles.top(term_ids, boosts, depth, today)
        rows, scores = rows[in_force[rows]], scores[in_force[rows]]
        act = self.tables.laws.act[self.tables.articles.law[rows]]
        return rows[:count], rows[best(scores * (8 + self._law_cited[act]), BY_LIKELY_LAW)]

    def _linked(self, leaders: Ints) -> Ints:
        """The leaders' neighbours, then what they point to and what points to them, those with the fewest links first."""
        articles = self.tables.articles
        ways = (articles.refers_to, self.tables.standing.referred_by)
        links = [ragged.row(row) for row in leaders.tolist() for ragged in ways]
        beside = np.clip(np.concatenate([leaders[::LEADERS] - 1, leaders[::LEADERS] + 1]), 0, len(articles.law) - 1)
        return np.concatenate([beside, *sorted(links, key=len)])

    def _standing(self, rows: Ints) -> dict[str, Floats]:
        articles, laws, standing = self.tables.articles, self.tables.laws, self.tables.standing
        law = articles.law[rows]
        return {
            "cited": np.log1p(standing.cited[rows]),
            "cited_lately": np.log1p(standing.cited_lately[rows]),
            "in_guide": np.log1p(self._in_guide[rows]),
            "law_cited": self._law_cited[law],
            "act_cited": self._law_cited[laws.act[law]],
            "decree": (laws.level[law] == 1).astype(float),
            "rule": (laws.level[law] == 2).astype(float),
            "refers_to": np.log1p(articles.refers_to.starts[rows + 1] - articles.refers_to.starts[rows]),
            "referred_by": np.log1p(standing.referred_by.starts[rows + 1] - standing.referred_by.starts[rows]),
            "first_article": (articles.key[rows] == 1000).astype(float),
        }


def weigh(query: Query, network: Network) -> Weighted:
    weights = sigmoid(network(query.features))
    return Weighted(query, *(weights[:, head] * query.features[name] for head, name in enumerate(RARITIES)))


def second_features(found: Candidates, first: Floats, weighted: Weighted, tables: Tables) -> dict[str, Floats]:
    return found.features | among_the_others(found.rows, first, found.match, weighted.for_articles, tables)
