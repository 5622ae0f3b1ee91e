"""The questions that search is trained on: the corpus's own headnotes, and questions written for this project."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from wonjang.citations.reader import read_ref
from wonjang.corpus.provisions import InForce
from wonjang.corpus.search.decision_rows import cited_at, points_of
from wonjang.corpus.store import Corpus
from wonjang.law.decisions import Decision
from wonjang.law.refs import Numbered, StatuteRef

WRITTEN = Path(__file__).with_name("search_data")
_ONE_DECISION_IN, _SINCE = 12, 2008
_ONE_QUESTION_IN = 4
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


def headnote_questions(corpus: Corpus, decisions: list[Decision]) -> Iterator[Question]:
    """Each decision's longest 판시사항, which is the one that tells the facts, without the provisions that it names."""
    for decision in decisions:
        point, issue, _ = max(points_of(decision), key=lambda each: len(each[1]))
        edges = cited_at(point, [edge for edge in corpus.graph.articles_cited(decision.id) if edge.headnote])
        gold = tuple(dict.fromkeys((edge.law_id, edge.article) for edge in edges))
        if 0 < len(gold) <= 4 and not any(edge.old for edge in edges):
            facts = _NAMES_A_PROVISION.sub(" ", issue).partition("사안에서")[0]
            yield Question(facts[:600], gold, "headnotes")


def written_questions(corpus: Corpus) -> Iterator[Question]:
    """Each line is `refs | question`. A ref may be a bare article of the law before it."""
    for file in sorted(WRITTEN.glob("*.txt")):
        for line in file.read_text("utf-8").splitlines():
            if line and not line.startswith("#"):
                refs, _, text = line.rpartition(" | ")
                yield Question(text, tuple(_gold(refs, corpus)), file.stem.partition("-")[0])


def _gold(refs: str, corpus: Corpus) -> Iterator[tuple[str, Numbered]]:
    name = ""
    for written in filter(None, refs.split(", ")):
        ref = read_ref(f"{name} {written}" if re.match(r"제\d", written) else written, corpus.names)
        law = corpus.law_on(ref.law, corpus.date) if isinstance(ref, StatuteRef) else None
        if not (isinstance(ref, StatuteRef) and law and ref.article):
            raise ValueError(f"not a held law: {written} in {refs}")
        if not isinstance(corpus.provision(law, ref.article, corpus.date), InForce):
            raise ValueError(f"not in force: {ref}")
        name = ref.law
        yield law.id, ref.article
