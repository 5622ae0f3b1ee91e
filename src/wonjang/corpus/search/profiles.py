"""What the headnotes say about the articles that they cite: how often, and in what words."""

import numpy as np

from wonjang.corpus.search.ragged import Floats, Ints, Ragged, best, starts_of, summed
from wonjang.corpus.search.tables import Articles, Decisions, Laws, Points, Profiles, Standing

PROFILE_TERMS = 500
LATELY = 15  # years
USUAL_TOPICALITY = 1.5  # of a term of which the headnotes tell nothing
_ROWS_AT_ONCE = 2000


def standing_of(laws: Laws, articles: Articles, decisions: Decisions, points: Points) -> Standing:
    count, each, years = len(articles.law), np.diff(points.cites.starts), decisions.year
    newest = {decision_id: row for row, decision_id in enumerate(decisions.ids.tolist())}
    current = np.isin(points.decision, list(newest.values()))
    weights = np.repeat(_shares(points.cites) * current, each)
    lately = np.repeat(years[points.decision] > years.max(initial=0) - LATELY, each)
    cited = summed(points.cites.values, weights, count)
    return Standing(
        cited=cited,
        cited_lately=summed(points.cites.values, weights * lately, count),
        cited_by=points.cites.inverted(count),
        referred_by=articles.refers_to.inverted(count),
        law_cited=summed(articles.law, cited, len(laws.ids)),
        current_points=current,
    )


def profiles_of(points: Points, cited_by: Ragged, texts: Ragged, in_points: Ints) -> tuple[Profiles, Floats]:
    """With each term's topicality."""
    size, share = len(in_points), _shares(points.cites)
    usual = (in_points + 1) / (len(texts) + 1)
    lifted, used = np.zeros(size), np.zeros(size)
    kept: list[tuple[Ints, Ints, Floats]] = [(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))]
    for row in np.flatnonzero(np.diff(cited_by.starts)).tolist():
        citing = cited_by.row(row)
        owners, occurrences = _distinct(texts, citing)
        term_ids, which = np.unique(occurrences, return_inverse=True)
        counts, total = np.bincount(which, share[citing][owners], len(term_ids)), share[citing].sum()
        # One citation is set aside, or a term that occurs once would seem to predict its own article.
        lifted[term_ids] += counts * np.log1p(np.maximum(0, counts - 1) / (total + 2) / usual[term_ids])
        used[term_ids] += counts
        top = best(counts * np.log(counts / total / usual[term_ids]), PROFILE_TERMS)
        kept.append((term_ids[top].astype(np.int32), np.full(len(top), row, np.int32), counts[top].astype(np.float32)))
    all_terms, rows, all_counts = (np.concatenate(column) for column in zip(*kept, strict=True))
    order = np.argsort(all_terms, kind="stable")
    by_term = Ragged(starts_of(np.bincount(all_terms, minlength=size)), rows[order])
    return Profiles(by_term, all_counts[order]), (lifted + 5 * USUAL_TOPICALITY) / (used + 5)


def rows_with(texts: Ragged, size: int) -> Ints:
    """By term id, how many of the texts have it."""
    counts = np.zeros(size, np.int64)
    for first in range(0, len(texts), _ROWS_AT_ONCE):
        counts += np.bincount(_distinct(texts, np.arange(first, min(first + _ROWS_AT_ONCE, len(texts))))[1], None, size)
    return counts


def _shares(cites: Ragged) -> Floats:
    """What one citation by each point counts for: less, the more articles it cites."""
    return np.asarray(1 / np.sqrt(np.maximum(1, np.diff(cites.starts))))


def _distinct(texts: Ragged, rows: Ints) -> tuple[Ints, Ints]:
    """Each term of each of those rows once, after the index of its row."""
    owners, places = texts.spread(rows)
    keys = np.sort(owners << 32 | texts.values[places])
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys & 0xFFFFFFFF
