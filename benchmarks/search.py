"""CPU time of `search` and `ask` against the corpus in WONJANG_HOME, beside plain BM25 in SQLite FTS5."""

import json
import sqlite3
import sys
from functools import partial
from pathlib import Path
from statistics import median

from _measuring import cold_seconds, cpu_seconds, scratch_home

from wonjang import Wonjang
from wonjang.corpus.search.guide import read_subjects
from wonjang.corpus.search.terms import terms

QUESTIONS = Path(__file__).parents[1] / "training" / "search_data"
PEER_QUERIES = 15


def questions(name):
    return [line.words for line in read_subjects((QUESTIONS / f"{name}.txt").read_text("utf-8"))]


def median_ms(call, texts):
    """Each text is asked once, so that no cache answers it."""
    return 1e3 * median(cpu_seconds(partial(call, text)) for text in texts)


def fts5(corpus):
    """The articles in force, under the same terms. It has no decisions and does no ranking of its own."""
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE articles USING fts5(body, content='')")
    held = (each.article.text() for law in corpus.laws() for each in corpus.articles_in_force(law, corpus.date))
    database.executemany("INSERT INTO articles VALUES (?)", ((" ".join(terms(text)),) for text in held))
    query = "SELECT rowid FROM articles WHERE articles MATCH ? ORDER BY rank LIMIT 10"
    return lambda text: database.execute(query, (" OR ".join(f'"{term}"' for term in set(terms(text))),)).fetchall()


def main():
    short, stories = questions("everyday"), questions("stories")
    joined = [" ".join(stories[at : at + 6]) for at in range(0, len(stories) - 6, 3)]
    with scratch_home() as home:
        office = Wonjang(home)
        day = office.corpus.date
        search, ask = partial(office.search, as_of=day), partial(office.ask, as_of=day)
        ask(stories[0])
        figures = {
            "search_short_ms": median_ms(search, short),
            "search_story_ms": median_ms(search, stories[1:]),
            "search_500_characters_ms": median_ms(search, [text[:500] for text in joined]),
            "search_5000_characters_ms": median_ms(search, [" ".join(stories[at:])[:5000] for at in range(0, 100, 10)]),
            "ask_short_ms": median_ms(ask, short),
            "ask_story_ms": median_ms(ask, stories[1:60]),
            "cold_search_s": min(cold_seconds("search", text, WONJANG_HOME=home) for text in short[:3]),
            "cold_ask_s": min(cold_seconds("ask", text, WONJANG_HOME=home) for text in short[:3]),
        }
        if "--peer" in sys.argv:  # building it takes minutes
            figures["story_ratio_to_fts5"] = figures["search_story_ms"] / median_ms(
                fts5(office.corpus), stories[:PEER_QUERIES]
            )
    print(json.dumps({name: round(value, 3) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
