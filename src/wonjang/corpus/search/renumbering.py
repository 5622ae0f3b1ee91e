"""Which rows of the index a headnote's citations mean.

근로기준법 제27조 was about unfair dismissal until 1997, and is about written notice today. So a citation from before a
law's articles got their numbers counts only if the headnote also speaks of what the article's title does.
"""

import numpy as np

from wonjang.corpus.schema import article_key
from wonjang.corpus.search.decision_rows import DecisionRows
from wonjang.corpus.search.places import Places
from wonjang.corpus.search.ragged import Ragged
from wonjang.corpus.search.tables import TITLE, Articles, Laws

# Courts go on applying the old law for some years, and much longer where they say so with 구.
_SETTLED_DAYS, _SETTLED_DAYS_IF_OLD = 2 * 365, 12 * 365
_SHARE_OF_TITLE = 0.4


def cited_rows(decisions: DecisionRows, laws: Laws, articles: Articles) -> Ragged:
    edges = [edge for cited in decisions.cited for edge in cited]
    points = np.repeat(np.arange(len(decisions.cited)), [len(cited) for cited in decisions.cited])
    places = Places(laws, articles)
    which, rows = places.rows(
        places.law_rows([each.law_id for each in edges]), [article_key(each.article) for each in edges]
    )
    points, old = points[which], np.array([edge.old for edge in edges], bool)[which]
    age = decisions.days[decisions.decision[points]] - laws.numbered[articles.law[rows]]
    kept = (np.diff(which, prepend=-1) != 0) & (age > np.where(old, _SETTLED_DAYS_IF_OLD, _SETTLED_DAYS))
    doubtful = np.flatnonzero(~kept)
    last, words = -1, set[int]()
    for place, point, row in zip(doubtful.tolist(), points[doubtful].tolist(), rows[doubtful].tolist(), strict=True):
        if point != last:
            last, words = point, set(decisions.texts.row(point).tolist())
        title = articles.units.row(articles.first_unit[row] + TITLE).tolist()
        kept[place] = len(words.intersection(title)) >= _SHARE_OF_TITLE * len(title)
    pairs = np.unique(points[kept] << 32 | rows[kept])
    return Ragged.grouping(pairs >> 32, (pairs & 0xFFFFFFFF).astype(np.int32), len(decisions.cited))
