"""Holds the article-by-article dating to 법제처's own consolidated texts in ../shared/data/api-replies.tar.xz.

    WONJANG_HOME=… python benchmarks/versions.py [--misses]

The corpus must come from the repositories alone. Each text is compared on the day from which it was in force.
"""

import sys
import tarfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from _measuring import DATA

from wonjang import Wonjang
from wonjang.corpus.articles import parse_article
from wonjang.corpus.history.changes import differences
from wonjang.corpus.official import is_consolidated
from wonjang.corpus.provisions import InForce, NotHeld, Provision
from wonjang.corpus.readers.formats import read_file
from wonjang.corpus.texts import StatuteText
from wonjang.errors import DocumentError
from wonjang.law.statutes import Article

REPLIES = DATA / "api-replies.tar.xz"


def consolidated_texts() -> Iterator[StatuteText]:
    with tarfile.open(REPLIES) as archive:
        for member in archive:
            with suppress(DocumentError):
                file = archive.extractfile(member)
                text = file and read_file(member.name, file.read())
                if isinstance(text, StatuteText) and is_consolidated(text.version):
                    yield text


def outcome(official: Article | None, provision: Provision) -> str:
    if isinstance(provision, NotHeld):
        return "not held"
    if not isinstance(provision, InForce):
        return "wrongly out of force" if official else "agreed out of force"
    if provision.doubt:
        return "in doubt"
    return "wrong words" if differences(official, provision.article) else "same words"


if __name__ == "__main__":
    corpus, counts, laws = Wonjang().corpus, Counter[str](), 0
    for text in consolidated_texts():
        law, day = corpus.law(text.version.law_id), text.version.effective
        if law is None or day > corpus.date:
            continue
        laws += 1
        articles = {number: parse_article(printed.decode()) for number, printed in text.articles}
        for number in sorted({*articles, *corpus.article_numbers(law)}):
            article = articles.get(number)
            official = article if article and not article.deleted and article.text() else None
            found = outcome(official, corpus.provision(law, number, day))
            counts[found] += 1
            if "--misses" in sys.argv and found.startswith("wrong"):
                print(law.name, number.spell("조"), day, found)
    print(f"{laws} laws", dict(counts.most_common()))
