"""What speaks for an article besides its own text: headnotes like the query, and entries of the guide like it.

Each signal has a value for every row of the index.
"""

import numpy as np
from msgspec import Struct

from wonjang.corpus.search.query import Query
from wonjang.corpus.search.ragged import Floats, Ints, Ragged, best, summed
from wonjang.corpus.search.tables import Tables

PROFILED_TERMS = 96
VOTING_ENTRIES = 30
_USUAL_ENTRY = 300  # keeps a very short entry from seeming near for one shared word


class Nearest(Struct, frozen=True):
    """Rows of a table, the nearest to the query first."""

    rows: Ints
    nearness: Floats

    def first(self, count: int) -> "Nearest":
        return Nearest(self.rows[:count], self.nearness[:count])


def by_votes(tables: Tables, points: Nearest) -> dict[str, Floats]:
    """Each point votes for the articles that it cites."""
    size, (rows, near, share, _) = len(tables.articles.law), _ballots(tables.points.cites, points)
    return {
        "votes": summed(rows, share * near**4, size),
        "close_votes": summed(rows, share * near**12, size),
        "nearest_voter": _highest(rows, near**3, size),
    }


def by_guide(tables: Tables, query: Query, weights: Floats) -> dict[str, Floats]:
    """The entries nearest to the query vote for their articles. A subject lists the main one first."""
    guide, size, rare = tables.guide, len(tables.articles.law), query.features["rare_in_guide"]
    slot, places = guide.by_term.spread(query.term_ids)
    shared = summed(guide.by_term.values[places], (weights * rare)[slot], len(guide.weight))
    cosines = shared / (np.sqrt((guide.weight + _USUAL_ENTRY) * (weights**2).sum()) + 1e-6)
    signals = {}
    for name, chosen in (("subject", guide.is_subject), ("situation", ~guide.is_subject)):
        voters = best(cosines * chosen, VOTING_ENTRIES)
        rows, near, _, place = _ballots(guide.articles, Nearest(voters, cosines[voters]))
        signals[name] = _highest(rows, near**2 * cosines[voters].max(initial=0), size)
        signals[f"{name}_votes"] = summed(rows, near**5 / (1 + 0.4 * place), size)
    slot, rows, strength = guide_strength(tables, query.term_ids)
    share = weights / (weights.sum() + 1e-6)
    return signals | {
        "guide": summed(rows, strength * share[slot], size),
        "guide_asked": summed(rows, strength * (share * query.asked)[slot], size),
    }


def guide_strength(tables: Tables, term_ids: Ints) -> tuple[Ints, Ints, Floats]:
    """For each article whose entries use one of the terms: which term, the article, and how typical it is there."""
    guide = tables.guide
    slot, places = guide.by_term.spread(term_ids)
    entry, places = guide.articles.spread(guide.by_term.values[places])
    pairs, counts = np.unique(slot[entry] << 32 | guide.articles.values[places], return_counts=True)
    rows = pairs & 0xFFFFFFFF
    listed = np.bincount(guide.articles.values)[rows]
    return pairs >> 32, rows, counts / (counts + 0.6 + 0.2 * listed)


def by_profile(tables: Tables, query: Query, weights: Floats) -> dict[str, Floats]:
    """How well the query fits the language of the headnotes that cite each article."""
    weights = weights / (weights.sum() + 1e-6)
    chosen = best(weights, PROFILED_TERMS)
    slot, rows, strength = profile_strength(tables, query.term_ids[chosen])
    size = len(tables.articles.law)
    return {
        "profile": summed(rows, strength * weights[chosen][slot], size),
        "profile_asked": summed(rows, strength * (weights * query.asked)[chosen][slot], size),
    }


def profile_strength(tables: Tables, term_ids: Ints) -> tuple[Ints, Ints, Floats]:
    """For each article whose headnotes use one of the terms: which term, the article, and how typical it is there."""
    slot, places = tables.profiles.articles.spread(term_ids)
    rows, counts = tables.profiles.articles.values[places], tables.profiles.counts[places]
    return slot, rows, counts / (counts + 1 + 0.1 * tables.standing.cited[rows])


def _ballots(cites: Ragged, voters: Nearest) -> tuple[Ints, Floats, Floats, Ints]:
    """For each citation: the article, its voter's nearness beside the nearest, its share, and its place in the list."""
    voter, places = cites.spread(voters.rows)
    near = voters.nearness / voters.nearness.max(initial=1e-6)
    share = 1 / np.sqrt(np.bincount(voter)[voter])
    return cites.values[places], near[voter], share, places - cites.starts[voters.rows][voter]


def _highest(rows: Ints, values: Floats, size: int) -> Floats:
    highest = np.zeros(size)
    np.maximum.at(highest, rows, values)
    return highest
