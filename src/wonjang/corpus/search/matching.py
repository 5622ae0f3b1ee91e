"""How the text of each candidate article matches a query, part by part."""

import numpy as np

from wonjang.corpus.search.query import Query
from wonjang.corpus.search.ragged import Floats, Ints, rarity, spread, summed
from wonjang.corpus.search.tables import FIRST_PARAGRAPH, HEADING, LAW_NAME, TITLE, Tables

_USUAL_ARTICLE, _USUAL_PARAGRAPH = 150, 50  # terms
_TITLE_WEIGHT = 2


class Match:
    """Matrices have a row for each article, or each paragraph, and a column for each term of the query."""

    def __init__(self, query: Query, rows: Ints, tables: Tables) -> None:
        articles, self._query, self._count = tables.articles, query, len(rows)
        owner, units = spread(articles.first_unit[rows], articles.first_unit[rows] + articles.unit_count[rows])
        part = units - articles.first_unit[rows][owner]
        unit_of, places = articles.units.spread(units)
        term_ids = articles.units.values[places]
        slots = np.full(len(tables.terms.ids), -1, np.int32)
        slots[query.term_ids] = np.arange(len(query.term_ids))
        slot = slots[term_ids]
        found, width = np.flatnonzero(slot >= 0), len(query.term_ids)
        counts = np.bincount(unit_of[found] * width + slot[found], None, len(units) * width)
        counts = counts.reshape(len(units), width).astype(np.float32)
        lengths = articles.units.starts[units + 1] - articles.units.starts[units]
        self._name, self._heading, self.title = (counts[part == each] for each in (LAW_NAME, HEADING, TITLE))
        in_body = part >= FIRST_PARAGRAPH
        self._first_paragraph = np.flatnonzero(part[in_body] == FIRST_PARAGRAPH)
        self.length = np.add.reduceat(lengths[in_body], self._first_paragraph)
        body = np.add.reduceat(counts[in_body], self._first_paragraph)
        context = _TITLE_WEIGHT * self.title + np.minimum(1, self._name + self._heading)
        self.whole = saturated(body + context, self.length / _USUAL_ARTICLE)
        self._present = np.minimum(1, body + context)
        self._paragraphs = saturated(counts[in_body] + self.title[owner[in_body]], lengths[in_body] / _USUAL_PARAGRAPH)
        # The other way round: how much of each unit the query repeats.
        rare = rarity(tables.terms.in_articles[term_ids], len(articles.law))
        repeated = summed(unit_of[found], rare[found], len(units))
        repeated = repeated / (np.bincount(unit_of, rare, len(units)) + np.where(in_body, 10, 1))
        self._repeated = {each: repeated[part == each] for each in (LAW_NAME, HEADING, TITLE)}
        self._repeated[FIRST_PARAGRAPH] = np.maximum.reduceat(repeated[in_body], self._first_paragraph)
        runs = found[:-1][(np.diff(found) == 1) & (np.diff(unit_of[found]) == 0)]
        runs = runs[query.follows[slot[runs], slot[runs + 1]]]
        phrases = np.unique((owner[unit_of[runs]] * width + slot[runs]) * width + slot[runs + 1])
        self._phrases = phrases // (width * width), phrases // width % width, phrases % width

    def features(self, weights: Floats) -> dict[str, Floats]:
        query, weights = self._query, weights.astype(np.float32)
        total, (row, first, second) = weights.sum() + 1e-6, self._phrases
        scores = {
            "text": weighed(self.whole, weights),
            "text_asked": weighed(self.whole, weights * query.asked),
            "text_written": weighed(self.whole, weights * query.written),
            "text_supplied": weighed(self.whole, weights * (query.features["supplied"] > 0)),
            "present": weighed(self._present, weights),
            "paragraph": self._best_paragraph(weights),
            "paragraph_asked": self._best_paragraph(weights * query.asked),
            "title": weighed(np.minimum(1, self.title), weights),
            "title_asked": weighed(np.minimum(1, self.title), weights * query.asked),
            "heading": weighed(np.minimum(1, self._heading), weights),
            "law_name": weighed(np.minimum(1, self._name), weights),
            "phrases": np.bincount(row, np.minimum(weights[first], weights[second]), self._count),
        }
        by_issue = np.einsum("at,it->ai", self.whole, query.issues * weights)
        leads = by_issue / (by_issue.max(axis=0) + 0.05 * total)
        return (
            {name: score / total for name, score in scores.items()}
            | {f"{name}_relative": score / (score.max() + 0.02 * total) for name, score in scores.items()}
            | {"best_issue": leads.max(axis=1), "mean_issue": leads.mean(axis=1), "length": np.log1p(self.length)}
            | {
                "law_name_repeated": self._repeated[LAW_NAME],
                "heading_repeated": self._repeated[HEADING],
                "title_repeated": self._repeated[TITLE],
                "paragraph_repeated": self._repeated[FIRST_PARAGRAPH],
            }
        )

    def _best_paragraph(self, weights: Floats) -> Floats:
        return np.maximum.reduceat(weighed(self._paragraphs, weights), self._first_paragraph)


def saturated(counts: Floats, relative_length: Floats) -> Floats:
    """BM25's term frequency, from 0 to 1."""
    return counts / (counts + (0.4 + 0.6 * relative_length).astype(np.float32)[:, None])


def weighed(matrix: Floats, weights: Floats) -> Floats:
    return np.asarray(np.einsum("at,t->a", matrix, weights))
