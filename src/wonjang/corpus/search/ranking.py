"""Ranks articles: three ways to find candidates, then a learnt score, then a second look at each among the others."""

from datetime import date
from pathlib import Path

import numpy as np
from msgspec import Struct

from wonjang.corpus.search.matching import Match
from wonjang.corpus.search.neighbours import among_the_others
from wonjang.corpus.search.network import Network, sigmoid
from wonjang.corpus.search.postings import Postings
from wonjang.corpus.search.query import Query
from wonjang.corpus.search.ragged import Floats, Ints, best
from wonjang.corpus.search.tables import Tables, load

BY_TEXT, BY_VOTES, BY_PROFILE, LEADERS, MOST_LINKED = 100, 70, 70, 4, 40
VOTERS = 100
SEARCHED_TERMS = 48


class Weighted(Struct, frozen=True):
    """A query with each term's weight in the text of a statute, and in that of a headnote."""

    query: Query
    for_articles: Floats
    for_points: Floats


class Candidates(Struct, frozen=True):
    rows: Ints
    match: Match
    features: dict[str, Floats]


class Index:
    def __init__(self, folder: Path) -> None:
        self.tables = load(Tables, folder / "tables")
        self._articles, self._points = Postings(folder / "articles"), Postings(folder / "points")

    def points(self, weighted: Weighted, count: int = VOTERS) -> tuple[Ints, Floats]:
        """The nearest points of headnotes, each with the share of the query that it matches."""
        query, weights = weighted.query, weighted.for_points
        chosen = best(weights, SEARCHED_TERMS)
        boosts = weights[chosen] / query.features["rare_in_points"][chosen]  # tantivy multiplies by the rarity
        rows, scores = self._points.top(query.term_ids[chosen], boosts, count)
        return rows, scores / (weights.sum() + 1e-6)

    def candidates(
        self, weighted: Weighted, points: tuple[Ints, Floats], day: date, count: int = 0
    ) -> Candidates | None:
        """At least `count` articles, if that many in force on the day share a term with the query."""
        tables, today = self.tables, day.toordinal()
        in_force = (tables.articles.starts <= today) & (today < tables.articles.ends)
        signals = self._votes(*points) | self._profiles(weighted)
        by_text = self._by_text(weighted, max(count, BY_TEXT), in_force, today)
        by_votes, by_profile = (
            best(signals["votes"] * in_force, BY_VOTES),
            best(signals["profile"] * in_force, BY_PROFILE),
        )
        leaders = np.concatenate([found[:LEADERS] for found in (by_text, by_votes, by_profile)])
        linked = self._linked(leaders)
        rows = np.unique(np.concatenate([by_text, by_votes, by_profile, linked[in_force[linked]][:MOST_LINKED]]))
        if not len(rows):
            return None
        match = Match(weighted.query, rows, tables)
        features = match.features(weighted.for_articles) | self._standing(rows)
        for name, signal in signals.items():
            features[name] = np.log1p(10 * signal[rows])
            features[f"{name}_relative"] = np.sqrt(signal[rows] / (signal[rows].max() + 1e-6))
        family = np.unique(tables.laws.act[tables.articles.law[rows]], return_inverse=True)[1]
        for name, power in (("text_relative", 8), ("votes_relative", 2), ("profile_relative", 6)):
            mass = np.bincount(family, features[name] ** power)
            features[f"family_{name}"] = np.sqrt(mass / (mass.sum() + 1e-6))[family]
        features["query_length"] = np.full(len(rows), weighted.query.features["query_length"][0])
        features["nearest_point"] = np.full(len(rows), points[1].max(initial=0))
        features["nearest_text"] = np.full(len(rows), features["text"].max())
        return Candidates(rows, match, features)

    def _by_text(self, weighted: Weighted, count: int, in_force: np.ndarray, today: int) -> Ints:
        query, chosen = weighted.query, best(weighted.for_articles, SEARCHED_TERMS)
        term_ids = query.term_ids[chosen]
        boosts = weighted.for_articles[chosen] / query.features["rare_in_articles"][chosen]
        # Filtering by date inside tantivy is several times slower, and seldom needed.
        rows, _ = self._articles.top(term_ids, boosts, 2 * count)
        if len(rows) == 2 * count and in_force[rows].sum() < count:
            rows, _ = self._articles.top(term_ids, boosts, count, today)
        return rows[in_force[rows]][:count]

    def _votes(self, points: Ints, nearness: Floats) -> dict[str, Floats]:
        """Each point votes for the articles that it cites."""
        cites, size = self.tables.points.cites, len(self.tables.articles.law)
        voter, places = cites.spread(points)
        rows, near = cites.values[places], (nearness / nearness.max(initial=1e-6))[voter]
        share = 1 / np.sqrt(np.bincount(voter))[voter] if len(voter) else near
        nearest = np.zeros(size)
        np.maximum.at(nearest, rows, near**3)
        return {
            "votes": np.bincount(rows, share * near**4, size),
            "close_votes": np.bincount(rows, share * near**12, size),
            "nearest_voter": nearest,
        }

    def _profiles(self, weighted: Weighted) -> dict[str, Floats]:
        """How well the query fits the language of the headnotes that cite each article."""
        tables, weights = self.tables, weighted.for_points / (weighted.for_points.sum() + 1e-6)
        chosen = best(weights, 2 * SEARCHED_TERMS)
        slot, rows, strength = profile_strength(tables, weighted.query.term_ids[chosen])
        size = len(tables.articles.law)
        return {
            "profile": np.bincount(rows, strength * weights[chosen][slot], size),
            "profile_asked": np.bincount(rows, strength * (weights * weighted.query.asked)[chosen][slot], size),
        }

    def _linked(self, leaders: Ints) -> Ints:
        """What the leaders point to and what points to them, those with the fewest links first."""
        articles = self.tables.articles
        links = [ragged.row(row) for row in leaders.tolist() for ragged in (articles.refers_to, articles.referred_by)]
        return np.concatenate([np.zeros(0, np.int32), *sorted(links, key=len)])

    def _standing(self, rows: Ints) -> dict[str, Floats]:
        articles, laws = self.tables.articles, self.tables.laws
        law = articles.law[rows]
        return {
            "cited": np.log1p(articles.cited[rows]),
            "cited_lately": np.log1p(articles.cited_lately[rows]),
            "law_cited": np.log1p(laws.cited[law]),
            "act_cited": np.log1p(laws.cited[laws.act[law]]),
            "decree": (laws.level[law] == 1).astype(float),
            "rule": (laws.level[law] == 2).astype(float),
            "refers_to": np.log1p(articles.refers_to.starts[rows + 1] - articles.refers_to.starts[rows]),
            "referred_by": np.log1p(articles.referred_by.starts[rows + 1] - articles.referred_by.starts[rows]),
            "first_article": (articles.key[rows] == 1000).astype(float),
        }


def profile_strength(tables: Tables, term_ids: Ints) -> tuple[Ints, Ints, Floats]:
    """For each article whose headnotes use one of the terms: which term, the article, and how typical it is there."""
    slot, places = tables.profiles.articles.spread(term_ids)
    rows, counts = tables.profiles.articles.values[places], tables.profiles.counts[places]
    return slot, rows, counts / (counts + 1 + 0.1 * tables.articles.cited[rows])


def weigh(query: Query, network: Network) -> Weighted:
    weights = sigmoid(network(query.features))
    features = query.features
    return Weighted(query, weights[:, 0] * features["rare_in_articles"], weights[:, 1] * features["rare_in_points"])


def second_features(found: Candidates, first: Floats, weighted: Weighted, tables: Tables) -> dict[str, Floats]:
    return found.features | among_the_others(found.rows, first, found.match, weighted.for_articles, tables)
