"""Writes the search index of a corpus."""

from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path

import numpy as np

from wonjang.corpus.progress import Progress, silent
from wonjang.corpus.search import tables
from wonjang.corpus.search.decision_rows import DecisionRows, read_decisions
from wonjang.corpus.search.encoding import Encoder
from wonjang.corpus.search.postings import write_postings
from wonjang.corpus.search.ragged import Floats, Ints, Ragged, best, starts_of
from wonjang.corpus.search.renumbering import cited_rows
from wonjang.corpus.search.statute_rows import StatuteRows, read_statutes
from wonjang.corpus.search.tables import OPEN_END, TITLE, Articles, Laws, Points, Profiles, Tables, Terms
from wonjang.corpus.store import Corpus

PROFILE_TERMS = 500
LATELY = 15  # years
_ROWS_AT_ONCE = 2000
# A term in more than this share of the rows, and more than this many, tells little and is the slowest to search.
_COMMON_SHARE, _COMMON_ROWS = 0.12, 1000


def build_index(
    corpus: Corpus, progress: Progress = silent, *, into: Path | None = None, leave_out: Collection[str] = ()
) -> None:
    """`leave_out` names decisions that the index must not know, so that a ranker can be trained on them."""
    encoder = Encoder()
    statutes = read_statutes(corpus, encoder, progress)
    decisions = read_decisions(corpus, encoder, progress, leave_out)
    encoder.clear()
    progress("검색 색인을 쓰는 중")
    write_index(into or corpus.folder / tables.FOLDER, statutes, decisions, encoder)


def write_index(folder: Path, statutes: StatuteRows, decisions: DecisionRows, encoder: Encoder) -> None:
    folder.mkdir(parents=True)
    size = len(encoder.ids)
    article_texts = Ragged(statutes.units.starts[statutes.first_unit], statutes.units.values)
    point_texts = Ragged(decisions.units.starts[::2], decisions.units.values)
    in_articles, in_points = _rows_with(article_texts, size), _rows_with(point_texts, size)
    _, titles = statutes.units.spread(statutes.first_unit[:-1] + TITLE)
    in_titles = np.bincount(statutes.units.values[titles], minlength=size)
    with ThreadPoolExecutor(1) as beside:
        written = [
            beside.submit(
                write_postings, folder / "articles", _article_documents(statutes, article_texts, in_articles)
            ),
            beside.submit(write_postings, folder / "points", _point_documents(decisions, point_texts, in_points)),
        ]
        cites = cited_rows(statutes, decisions, in_articles)
        citing = np.repeat(np.arange(len(cites), dtype=np.int32), np.diff(cites.starts))
        points = Points(decisions.decision, cites, Ragged.grouping(cites.values, citing, len(statutes.law)))
        articles = _articles(statutes, points, decisions.decisions.year)
        profiles, topicality = _profiles(points, point_texts, in_points)
        for writing in written:
            writing.result()
    law_cited = np.bincount(articles.law, articles.cited, len(statutes.law_ids))
    laws = Laws(np.array(statutes.law_ids, str), statutes.level, statutes.act, law_cited)
    terms = Terms(*encoder.spellings(), in_articles, in_titles, in_points, topicality)
    tables.save(Tables(terms, laws, articles, points, decisions.decisions, profiles), folder / "tables")


def shares(cites: Ragged) -> Floats:
    """What one citation by each point counts for: less, the more articles it cites."""
    return 1 / np.sqrt(np.maximum(1, np.diff(cites.starts)))


def _rows_with(texts: Ragged, size: int) -> Ints:
    counts = np.zeros(size, np.int64)
    for first in range(0, len(texts), _ROWS_AT_ONCE):
        counts += np.bincount(_distinct(texts, np.arange(first, min(first + _ROWS_AT_ONCE, len(texts))))[1], None, size)
    return counts


def _distinct(texts: Ragged, rows: Ints) -> tuple[Ints, Ints]:
    """Each term of each of those rows once, after the index of its row."""
    owners, places = texts.spread(rows)
    keys = np.sort(owners << 32 | texts.values[places])
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return keys >> 32, keys & 0xFFFFFFFF


def _article_documents(statutes: StatuteRows, texts: Ragged, counts: Ints) -> Iterator[tuple[Ints, int, int]]:
    telling = counts <= max(_COMMON_ROWS, _COMMON_SHARE * len(texts))
    for row, (starts, ends) in enumerate(zip(statutes.starts.tolist(), statutes.ends.tolist(), strict=True)):
        term_ids = np.concatenate([texts.row(row), statutes.units.row(statutes.first_unit[row] + TITLE)])
        yield term_ids[telling[term_ids]], starts, ends


def _point_documents(decisions: DecisionRows, texts: Ragged, counts: Ints) -> Iterator[tuple[Ints, int, int]]:
    telling = counts <= max(_COMMON_ROWS, _COMMON_SHARE * len(texts))
    for row in range(len(texts)):
        term_ids = texts.row(row)
        yield term_ids[telling[term_ids]], 0, OPEN_END


def _articles(statutes: StatuteRows, points: Points, years: Ints) -> Articles:
    count, refers_to = len(statutes.law), statutes.refers_to
    each = np.diff(points.cites.starts)
    weights = np.repeat(shares(points.cites), each)
    lately = np.repeat(years[points.decision] > years.max(initial=0) - LATELY, each)
    referring = np.repeat(np.arange(count, dtype=np.int32), np.diff(refers_to.starts))
    return Articles(
        *(statutes.law, statutes.key, statutes.starts, statutes.ends, statutes.first_unit, statutes.units),
        cited=np.bincount(points.cites.values, weights, count),
        cited_lately=np.bincount(points.cites.values, weights * lately, count),
        refers_to=refers_to,
        referred_by=Ragged.grouping(refers_to.values, referring, count),
    )


def _profiles(points: Points, texts: Ragged, in_points: Ints) -> tuple[Profiles, Floats]:
    size, share = len(in_points), shares(points.cites)
    usual = (in_points + 1) / (len(texts) + 1)
    lifted, used = np.zeros(size), np.zeros(size)
    kept: list[tuple[Ints, Ints, Floats]] = [(np.zeros(0, np.int32), np.zeros(0, np.int32), np.zeros(0, np.float32))]
    for row, (first, last) in enumerate(pairwise(points.cited_by.starts.tolist())):
        if first == last:
            continue
        citing = points.cited_by.values[first:last]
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
    return Profiles(by_term, all_counts[order]), lifted / (used + 1)
