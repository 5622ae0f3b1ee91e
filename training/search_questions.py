"""The questions that search is trained on: those written for this project, and those made from the corpus itself."""

import random
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from wonjang.corpus.provisions import InForce
from wonjang.corpus.search.decision_rows import cited_at, points_of
from wonjang.corpus.search.guide import read_subjects
from wonjang.corpus.store import Corpus
from wonjang.law.decisions import Decision
from wonjang.law.refs import Numbered
from wonjang.law.statutes import Law

WRITTEN = Path(__file__).with_name("search_data")
_ONE_DECISION_IN, _SINCE = 12, 2008
_ONE_QUESTION_IN = 4
_TELLING_TITLE = 7  # characters
_ASIDES = ("절차", "방법", "요건", "기준", "규정", "관련 조문", "어떻게 하나요")
_NAMES_A_PROVISION = re.compile(
    r"(?:구 )?\S*(?:법|법률|령|규칙)(?:\([^)]*\))? ?(?:제\d+[조항호](?:의\d+)?[ ,]*)+\S*|\([적소]극\)"
)


class Question(Struct, frozen=True):
    text: str
    gold: tuple[tuple[str, Numbered], ...]  # law id and article; none if the question is not about law
    group: str

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.text.encode()) % _ONE_QUESTION_IN == 0


def written_questions(corpus: Corpus) -> Iterator[Question]:
    """The files are in the format of the subject guide."""
    for file in sorted(WRITTEN.glob("*.txt")):
        for line in read_subjects(file.read_text("utf-8")):
            gold = tuple((_law_with(corpus, name, number).id, number) for name, number in line.places)
            yield Question(line.words, gold, file.stem.partition("-")[0])


def set_aside(corpus: Corpus) -> list[Decision]:
    """Recent decisions to ask with. The index must be built without them."""
    return [
        decision
        for decision in corpus.decisions(opinions=False)
        if decision.issues
        and decision.decided
        and decision.decided.year >= _SINCE
        and zlib.crc32(decision.id.encode()) % _ONE_DECISION_IN == 0
    ]


def headnote_questions(corpus: Corpus, decisions: Sequence[Decision]) -> Iterator[Question]:
    """Each decision's longest 판시사항, which is the one that tells the facts, without the provisions that it names."""
    for decision in decisions:
        point, issue, _ = max(points_of(decision), key=lambda each: len(each[1]))
        edges = cited_at(point, [edge for edge in corpus.graph.articles_cited(decision.id) if edge.headnote])
        gold = tuple(dict.fromkeys((edge.law_id, edge.article) for edge in edges))
        if 0 < len(gold) <= 4 and not any(edge.old for edge in edges):
            facts = _NAMES_A_PROVISION.sub(" ", issue).partition("사안에서")[0]
            yield Question(facts[:600], gold, "headnotes")


def keyword_questions(corpus: Corpus, laws: Sequence[Law]) -> Iterator[Question]:
    """For each law, what someone who half remembers one of its articles would type: its title, or some of its words."""
    chance = random.Random(0)
    for law in laws:
        numbers = corpus.article_numbers(law)
        drawn = (corpus.provision(law, number, corpus.date) for number in chance.sample(numbers, min(4, len(numbers))))
        articles = (each.article for each in drawn if isinstance(each, InForce) and each.article.clauses)
        if article := next((each for each in articles if len(each.title) >= _TELLING_TITLE), None):
            some = [word for word in chance.choice(article.clauses).text.split()[:30] if chance.random() < 0.6]
            ways = (
                article.title,
                f"{law.name} {article.title}",
                f"{article.title} {' '.join(some[:4])}",
                f"{article.title} {chance.choice(_ASIDES)}",
                " ".join(some),
            )
            yield Question(chance.choice(ways[: 4 + (len(some) > 7)]), ((law.id, article.number),), "keywords")


def _law_with(corpus: Corpus, name: str, number: Numbered) -> Law:
    law = corpus.law_on(name, corpus.date)
    if not (law and isinstance(corpus.provision(law, number, corpus.date), InForce)):
        raise ValueError(f"not in force: {name} {number.spell('조')}")
    return law
