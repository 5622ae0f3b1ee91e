"""Writes the search index of a corpus, whole or for the laws and decisions that changed."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from wonjang.corpus.search import tables
from wonjang.corpus.search.decision_rows import read_decisions
from wonjang.corpus.search.encoding import Encoder
from wonjang.corpus.search.guide import entries, guide_of
from wonjang.corpus.search.places import Places
from wonjang.corpus.search.postings import write_postings
from wonjang.corpus.search.profiles import USUAL_TOPICALITY, profiles_of, rows_with, standing_of
from wonjang.corpus.search.ragged import Ints, Ragged
from wonjang.corpus.search.renumbering import cited_rows
from wonjang.corpus.search.statute_rows import family_name, read_statutes
from wonjang.corpus.search.tables import OPEN_END, TITLE, Articles, Laws, Points, Profiles, Tables, Terms, joined
from wonjang.corpus.store import Corpus
from wonjang.errors import SetupError
from wonjang.law.statutes import Law
from wonjang.progress import Progress, silent

# An update leaves the profiles and the authority of older decisions as they were, so too many call for a rebuild.
MOST_GROWTH = 1.25
# A term in more than this share of the rows, and more than this many, tells little and is the slowest to search.
_COMMON_SHARE, _COMMON_ROWS = 0.12, 1000
_POSTINGS = ("articles", "points")


def update_index(corpus: Corpus, previous: Path | None, progress: Progress = silent) -> None:
    """Writes into `corpus.folder`. Given a `previous` generation, only what its index lacks is read."""
    folder, laws, decisions = corpus.folder / tables.FOLDER, list(corpus.laws()), corpus.decision_digests()
    if previous and (held := _held(previous / tables.FOLDER)):
        law_digests, read = corpus.law_digests(), _digests(held.laws)
        families = {family_name(law) for law in laws if read.get(law.id) != law_digests[law.id]}
        new_laws = [law for law in laws if family_name(law) in families]
        new_decisions = dict(decisions.items() - _digests(held.decisions).items())
        sizes = len(held.laws.ids) + len(new_laws), len(held.decisions.ids) + len(new_decisions)
        if (sizes <= MOST_GROWTH * held.built_with).all():
            for name in _POSTINGS:
                shutil.copytree(previous / tables.FOLDER / name, folder / name)
            write_index(folder, corpus, new_laws, new_decisions, progress, held)
            return
    write_index(folder, corpus, laws, decisions, progress)


def write_index(
    folder: Path,
    corpus: Corpus,
    wanted_laws: Sequence[Law],
    wanted_decisions: Mapping[str, int],
    progress: Progress = silent,
    held: Tables | None = None,
    *,
    guided: bool = True,
) -> None:
    """Indexes those laws and decisions, after what is `held`, whose postings the folder must have."""
    before = held or tables.empty(Tables)
    encoder = Encoder(before.terms.spelled, before.terms.ids)
    new_laws, new_articles = read_statutes(corpus, wanted_laws, corpus.law_digests(), encoder, progress)
    new = read_decisions(corpus, wanted_decisions, encoder, progress)
    progress("검색 색인을 쓰는 중")
    laws, articles, moved = _with_statutes(before, new_laws, new_articles)
    guide = guide_of(entries() if guided else (), corpus, laws, articles, encoder)
    encoder.clear()
    size, units = len(encoder.ids), new_articles.units
    texts = Ragged(np.append(units.starts[new_articles.first_unit], units.starts[-1]), units.values)
    titles = units.values[units.spread(new_articles.first_unit + TITLE)[1]]
    in_articles = _padded(before.terms.in_articles, size) + rows_with(texts, size)
    in_titles = _padded(before.terms.in_titles, size) + np.bincount(titles, minlength=size)
    in_points = _padded(before.terms.in_points, size) + rows_with(new.texts, size)
    points = joined(
        Points(before.points.decision, _moved(before.points.cites, moved)),
        Points(new.decision + len(before.decisions.ids), cited_rows(new, laws, articles)),
    )
    decisions = joined(before.decisions, new.decisions)
    standing = standing_of(laws, articles, decisions, points)
    if held:
        by_term = held.profiles.articles
        starts = np.pad(by_term.starts, (0, size - len(by_term)), "edge")
        profiles = Profiles(Ragged(starts, moved[by_term.values]), held.profiles.counts)
        topicality, built_with = _padded(held.terms.topicality, size, USUAL_TOPICALITY), held.built_with
    else:
        profiles, topicality = profiles_of(points, standing.cited_by, new.texts, in_points)
        built_with = np.array([len(laws.ids), len(decisions.ids)])
    folder.mkdir(parents=True, exist_ok=True)
    documents = _article_documents(new_articles, texts, _telling(in_articles, len(articles.law)))
    write_postings(folder / "articles", documents, len(before.articles.law))
    documents = _point_documents(new.texts, _telling(in_points, len(points.decision)))
    write_postings(folder / "points", documents, len(before.points.decision))
    terms = Terms(*encoder.spellings(), in_articles, in_titles, in_points, topicality)
    whole = Tables(terms, laws, articles, decisions, points, standing, profiles, guide, built_with)
    tables.save(whole, folder / "tables")


def _held(folder: Path) -> Tables | None:
    try:
        return tables.load(Tables, folder / "tables")
    except SetupError:
        return None


def _digests(table: Laws | tables.Decisions) -> dict[str, int]:
    return dict(zip(table.ids.tolist(), table.digests.tolist(), strict=True))


def _with_statutes(before: Tables, laws: Laws, articles: Articles) -> tuple[Laws, Articles, Ints]:
    """All the laws and articles, and for each earlier row the one that now stands for it."""
    held, replaced = before.articles, np.isin(before.laws.ids, laws.ids)[before.articles.law]
    all_laws = joined(before.laws, replace(laws, act=laws.act + len(before.laws.ids)))
    appended = replace(
        articles,
        law=articles.law + len(before.laws.ids),
        first_unit=articles.first_unit + len(held.units),
        refers_to=Ragged(articles.refers_to.starts, articles.refers_to.values + len(held.law)),
    )
    all_articles = joined(replace(held, ends=held.ends * ~replaced), appended)
    places, old = Places(all_laws, all_articles), np.flatnonzero(replaced & (held.ends > 0))
    which, rows = places.rows(places.law_rows(before.laws.ids[held.law[old]].tolist()), held.key[old])
    # The successor is the row that was in force on the old row's last day.
    fits = all_articles.starts[rows] < held.ends[old[which]]
    fitting, firsts = np.unique(which[fits], return_index=True)
    moved = np.arange(len(held.law), dtype=np.int32)
    moved[old[fitting]] = rows[fits][firsts]
    return all_laws, all_articles, moved


def _moved(cites: Ragged, moved: Ints) -> Ragged:
    return Ragged(cites.starts, moved[cites.values])


def _padded(column: np.ndarray, size: int, value: float = 0) -> np.ndarray:
    return np.pad(column, (0, size - len(column)), constant_values=value)


def _telling(counts: Ints, rows: int) -> np.ndarray:
    return counts <= max(_COMMON_ROWS, _COMMON_SHARE * rows)


def _article_documents(articles: Articles, texts: Ragged, telling: np.ndarray) -> Iterator[tuple[Ints, int, int]]:
    """The title counts twice."""
    for row, (starts, ends) in enumerate(zip(articles.starts.tolist(), articles.ends.tolist(), strict=True)):
        term_ids = np.concatenate([texts.row(row), articles.units.row(articles.first_unit[row] + TITLE)])
        yield term_ids[telling[term_ids]], starts, ends


def _point_documents(texts: Ragged, telling: np.ndarray) -> Iterator[tuple[Ints, int, int]]:
    for row in range(len(texts)):
        term_ids = texts.row(row)
        yield term_ids[telling[term_ids]], 0, OPEN_END
