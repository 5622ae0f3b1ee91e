"""Statements with their sources, for learning support: sentences of courts, paraphrases, and faults made from both."""

import csv
import random
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from msgspec import Struct, structs

from wonjang.checking.found import Found, FoundArticle, FoundDecision
from wonjang.citations.forms import Basis, Citation, DecisionCitation, StatuteCitation
from wonjang.citations.reader import read_citations
from wonjang.corpus.provisions import InForce
from wonjang.corpus.store import Corpus
from wonjang.grounding.attribution import Role, attribute
from wonjang.grounding.lexicon import CONTRAST_SETS
from wonjang.grounding.quantities import read_quantities
from wonjang.law.refs import WHOLE, Part, StatuteRef

PARAPHRASES = Path(__file__).with_name("support_paraphrases.tsv")
PARAPHRASED_ON = date(2026, 6, 5)
# Later judgments are left unseen, for measuring false alarms.
LAST_JUDGMENT = date(2024, 12, 31)
SOUND = "sound"

_REVERSALS = (
    ("할 수 있다", "할 수 없다"),
    ("할 수 없다", "할 수 있다"),
    ("하여야 한다", "하지 않아도 된다"),
    ("해당한다", "해당하지 않는다"),
    ("하지 않는다", "한다"),
    ("하지 아니한다", "한다"),
    ("되지 않는다", "된다"),
    ("할 수 있다", "하여야 한다"),
    ("이 있다", "이 없다"),
    ("이 없다", "이 있다"),
    ("수 있습니다", "수 없습니다"),
    ("수 없습니다", "수 있습니다"),
    ("해야 합니다", "하지 않아도 됩니다"),
    ("해야 합니다", "할 필요가 없습니다"),
    ("됩니다", "되지 않습니다"),
    ("되지 않습니다", "됩니다"),
    ("된다", "되지 않는다"),
)


class Example(Struct, frozen=True):
    """`label` is "sound" or the kind of fault."""

    statement: str
    source: Found
    label: str = SOUND

    @property
    def group(self) -> str:
        """Examples about one source stay in one fold."""
        found = self.source
        return str(found.ref.authority if isinstance(found, FoundArticle) else found.decision.ref)


def find(corpus: Corpus, citation: Citation, day: date) -> Found | None:
    if isinstance(citation, DecisionCitation):
        held = [each for each in corpus.decisions_numbered(citation.numbers[0]) if each.court == citation.court]
        return FoundDecision(structs.replace(held[0], opinion="")) if held and held[0].holdings else None
    if not isinstance(citation, StatuteCitation) or citation.version or citation.part is not Part.MAIN:
        return None
    law = corpus.law_on(citation.law, day) if citation.law else None
    provision = corpus.provision(law, citation.article, day) if law and citation.article else None
    if not (law and citation.ref and isinstance(provision, InForce) and provision.article.within(citation.pinpoint)):
        return None
    return FoundArticle(citation.ref, law, provision.version, provision.article)


def paraphrases(corpus: Corpus) -> Iterator[Example]:
    """Written and labelled by a model, each from the text of the source that it names."""
    with PARAPHRASES.open(encoding="utf-8", newline="") as lines:
        for ref, label, statement in csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            citations = read_citations(ref, corpus.names)
            if citations and (found := find(corpus, citations[0], PARAPHRASED_ON)):
                yield Example(statement, found, label)


def court_sentences(corpus: Corpus) -> Iterator[Example]:
    """Statements of law that a court followed with exactly one citation, of a source that is held."""
    seen = set()
    for decision in corpus.decisions():
        if not (decision.opinion and decision.decided and 2015 <= decision.decided.year <= LAST_JUDGMENT.year):
            continue
        citations = read_citations(decision.opinion, corpus.names)
        for citation, said in zip(citations, attribute(decision.opinion, citations), strict=True):
            stated = not isinstance(citation, StatuteCitation) or citation.basis is Basis.STATED
            if (
                stated
                and said.role is Role.LAW
                and said.direct
                and len(said.cited) == 1
                and 20 < len(said.statement) < 400
            ):
                found = find(corpus, citation, decision.decided)
                if found and said.statement not in seen:
                    seen.add(said.statement)
                    yield Example(said.statement, found)


def altered(example: Example, chance: random.Random) -> Iterator[Example]:
    """The same sentence with one figure, term or predicate changed."""
    text = example.statement
    if quantities := read_quantities(text):
        written = chance.choice(quantities).written
        doubled = re.sub(r"\d+", lambda digits: str(int(digits[0]) * 2), written, count=1)
        if doubled != written:
            yield Example(text.replace(written, doubled, 1), example.source, "number")
    swaps = [
        (term[0], other[0])
        for terms in CONTRAST_SETS
        for term in terms
        if re.search(rf"(?<![가-힣]){term[0]}", text)
        for other in terms
        if other is not term and other[0] not in text
    ]
    if swaps:
        yield Example(text.replace(*chance.choice(swaps)), example.source, "term")
    reversals = [pair for pair in _REVERSALS if text.rstrip(". ").endswith(pair[0])]
    if reversals and not re.search(r"(?:안|아니|[도면]) (?:된다|됩니다)", text):
        before, after = chance.choice(reversals)
        yield Example(after.join(text.rsplit(before, 1)), example.source, "polarity")


def misplaced(corpus: Corpus, example: Example, chance: random.Random) -> Example | None:
    """The same sentence, pinned on a nearby article or on another case about the same article."""
    found = example.source
    if isinstance(found, FoundArticle):
        numbers = sorted(corpus.article_numbers(found.law))
        place = numbers.index(found.article.number) + chance.choice((-4, -2, -1, -1, 1, 1, 2, 7))
        provision = corpus.provision(found.law, numbers[place % len(numbers)], PARAPHRASED_ON)
        if not isinstance(provision, InForce) or provision.article.number == found.article.number:
            return None
        ref = StatuteRef(found.ref.law, provision.article.number, WHOLE)
        return Example(
            example.statement, FoundArticle(ref, found.law, provision.version, provision.article), "off_point"
        )
    cited = [citation.ref for citation in read_citations(found.decision.cited_provisions, corpus.names) if citation.ref]
    others = [other for ref in cited[:1] for other in corpus.graph.cited_by(ref) if other != found.decision.id]
    other = corpus.decision(chance.choice(others)) if others else None
    return Example(example.statement, FoundDecision(other), "off_point") if other and other.holdings else None
