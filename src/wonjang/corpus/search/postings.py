"""The inverted index, on tantivy. It is given term ids and never text, so nothing can be read as query syntax."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import tantivy
from tantivy import Occur, Query

from wonjang.corpus.search.ragged import Floats, Ints
from wonjang.corpus.search.tables import unreadable

_FIRST_SYMBOL = 0x10000  # a term is spelled as one character from here on
_WRITER_BYTES = 400_000_000


def write_postings(folder: Path, documents: Iterable[tuple[Ints, int, int]], first_row: int) -> None:
    """Adds to what the folder holds. Each document is its term ids and the span of days in which it counts."""
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    for name in ("row", "starts", "ends"):
        schema.add_unsigned_field(name, fast=True)
    folder.mkdir(exist_ok=True)
    writer = tantivy.Index(schema.build(), str(folder)).writer(_WRITER_BYTES, num_threads=1)
    for row, (term_ids, starts, ends) in enumerate(documents, first_row):
        document = tantivy.Document()
        document.add_text("terms", " ".join(_symbols(term_ids)))
        document.add_unsigned("row", row)
        document.add_unsigned("starts", starts)
        document.add_unsigned("ends", ends)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()


class Postings:
    def __init__(self, folder: Path) -> None:
        try:
            index = tantivy.Index.open(str(folder))
            index.config_reader("manual")
        except ValueError as error:
            raise unreadable(error) from error
        self._schema, self._searcher = index.schema, index.searcher()

    def top(self, term_ids: Ints, boosts: Floats, count: int, day: int | None = None) -> tuple[Ints, Floats]:
        """The best rows by BM25 and their scores. With a `day`, only rows that count on it."""
        query = Query.boolean_query(
            [
                (Occur.Should, Query.boost_query(Query.term_query(self._schema, "terms", symbol, "freq"), boost))
                for symbol, boost in zip(_symbols(term_ids), boosts.tolist(), strict=True)
            ]
        )
        if day is not None:
            query = query.and_must_match(self._between("starts", 0, day), self._between("ends", day + 1, None))
        hits = self._searcher.search(query, count, count=False).hits
        rows = self._searcher.fast_field_values("row", [address for _, address in hits])
        return np.array(rows, np.int64), np.array([score for score, _ in hits], np.float64)

    def _between(self, field: str, least: int, most: int | None) -> Query:
        return Query.const_score_query(
            Query.range_query(self._schema, field, tantivy.FieldType.Unsigned, least, most), 0
        )


def _symbols(term_ids: Ints) -> str:
    return (term_ids + _FIRST_SYMBOL).astype("<u4").tobytes().decode("utf-32-le")
