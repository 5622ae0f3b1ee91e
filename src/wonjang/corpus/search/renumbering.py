"""Which rows of the index a headnote's citations mean."""

from wonjang.corpus.schema import article_key
from wonjang.corpus.search.decision_rows import DecisionRows
from wonjang.corpus.search.ragged import Ints, Ragged
from wonjang.corpus.search.statute_rows import StatuteRows


def cited_rows(statutes: StatuteRows, decisions: DecisionRows, in_articles: Ints) -> Ragged:
    index_of = {law_id: index for index, law_id in enumerate(statutes.law_ids)}
    return Ragged.of(
        [
            sorted(
                {
                    rows[0]
                    for edge in edges
                    if (rows := statutes.rows.get((index_of[edge.law_id], article_key(edge.article))))
                }
            )
            for edges in decisions.cited
        ]
    )
