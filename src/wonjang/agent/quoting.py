"""The drafter that needs no model: it chooses the passages that answer the question, and quotes them whole."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct

from wonjang.agent.draft import Draft
from wonjang.agent.paragraphs import (
    DELEGATES,
    FIGURE,
    Nearness,
    Paragraph,
    answering,
    excepts,
    in_context,
    paragraphs_of,
    to_quote,
)
from wonjang.corpus.search.hits import CITED
from wonjang.corpus.search.searcher import Searcher
from wonjang.evidence.gate import Gate
from wonjang.evidence.ledger import Claim, Entry
from wonjang.evidence.sources import Passage
from wonjang.law.refs import Numbered

MOST_ARTICLES = 3
AS_RELEVANT = 0.62  # an article is quoted if it has this share of the best one's score
QUOTABLE_DECISION = 0.42
LONGEST_HOLDING = 650  # characters
_CONTINUES = re.compile(
    r"따라서|그러므로|그러나|그런데|그리고|또한|한편|나아가|다만|즉|여기[서에]|이[는때와러런를에] ?|[이그위] "
)


class Excerpt(Struct, frozen=True):
    """What is quoted of one article, and the 항 of it that answer."""

    entry: Entry
    passages: tuple[Passage, ...]
    answering: tuple[Paragraph, ...]
    notes: tuple[str, ...]


def quote(question: str, gate: Gate, searcher: Searcher) -> Draft:
    nearness = partial(searcher.nearness, question)
    scores = {entry.id: gate.found[entry.source.id].hit.score or 0.0 for entry in gate.ledger.entries}
    ranked = sorted(gate.ledger.active, key=lambda entry: -scores[entry.id])
    statutes = [entry for entry in ranked if entry.source.identity.get("kind") == "statute"]
    chosen = _most_relevant(statutes, scores)
    excerpts = [_excerpt(entry, question, nearness, chosen) for entry in chosen]
    quoted, notes = {each.entry.id: (each.entry, each.passages) for each in excerpts}, []
    for excerpt in excerpts:
        notes += excerpt.notes
        for paragraph in (each for each in excerpt.answering if DELEGATES.search(each.lead_in)):
            below = next(_delegated(excerpt.entry, paragraph, statutes, nearness), None)
            if below and (below[0].id in quoted or (excerpt is excerpts[0] and len(quoted) <= MOST_ARTICLES)):
                entry, passages = below
                both = {*passages, *quoted.get(entry.id, (entry, ()))[1]}
                quoted[entry.id] = entry, tuple(each for each in entry.citable if each in both)
            else:
                notes.append(f"{_place(excerpt.entry, paragraph)}: 하위 법령에 맡긴 세부 사항은 싣지 않았습니다.")
    decisions = [entry for entry in ranked if entry not in statutes and scores[entry.id] >= QUOTABLE_DECISION]
    covered = max(nearness([" ".join(each.text for each in passages) for _, passages in quoted.values()]), default=0)
    holdings = [(entry, _holding(entry, nearness, 0 if scores[entry.id] == CITED else covered)) for entry in decisions]
    holdings = [(entry, passages) for entry, passages in holdings if passages]
    holdings = [each for each in holdings if scores[each[0].id] == CITED] or holdings[:1]
    claims = (
        Claim(each.text, (entry.id,), each.text)
        for entry, passages in (*quoted.values(), *holdings)
        for each in passages
    )
    return Draft(tuple(claims), tuple(dict.fromkeys(notes)))


def _most_relevant(statutes: Sequence[Entry], scores: dict[str, float]) -> list[Entry]:
    """Whatever the question cites, then the best few. An article reached only through a delegation has no score."""
    cited = [entry for entry in statutes if scores[entry.id] == CITED]
    found = [entry for entry in statutes if 0 < scores[entry.id] < CITED]
    least = AS_RELEVANT * scores[statutes[0].id] if statutes else 0
    return cited + [entry for entry in found if scores[entry.id] >= least][: max(1, MOST_ARTICLES - len(cited))]


def _excerpt(entry: Entry, question: str, nearness: Nearness, beside: Sequence[Entry]) -> Excerpt:
    law = entry.source.identity["law"]
    others = [_number(each) for each in beside if each is not entry and law.startswith(each.source.identity["law"])]
    paragraphs = paragraphs_of(entry.citable)
    main = answering(paragraphs, question, nearness, others)
    shown = {each.number: to_quote(each, nearness, others) for each in in_context(main, paragraphs)}
    notes = []
    for whole in paragraphs_of(entry.source.passages):
        if whole.number in shown and len(shown[whole.number]) < len(whole.passages):
            notes.append(f"{_place(entry, whole)}: 각 호 가운데 질문과 가까운 것만 실었습니다.")
        elif whole.number not in shown and excepts(whole, set(shown)):
            notes.append(f"{_place(entry, whole)}: 예외를 정한 조항이나 싣지 못했습니다. 원문을 확인하십시오.")
    return Excerpt(entry, tuple(each for passages in shown.values() for each in passages), tuple(main), tuple(notes))


def _delegated(
    above: Entry, paragraph: Paragraph, statutes: Sequence[Entry], nearness: Nearness
) -> Iterator[tuple[Entry, tuple[Passage, ...]]]:
    """The 항 of a decree or rule that fill in that 항 with a figure, the nearest to the question first."""
    own = f"(?: ?제{paragraph.number}항|(?! ?제\\d+항))" if paragraph.number else ""
    points_up = re.compile(f"[법영] ?{_number(above)}(?!의\\d){own}")
    act = above.source.identity["law"].removesuffix(" 시행령")
    found = [
        (entry, each)
        for entry in statutes
        if entry.source.identity["law"] != above.source.identity["law"] and entry.source.identity["law"].startswith(act)
        for each in paragraphs_of(entry.citable)
        if points_up.search(each.lead_in) and FIGURE.search(each.text)
    ]
    scores = nearness([f"{entry.source.title} {each.lead_in}" for entry, each in found])
    for _, (entry, each) in sorted(zip(scores, found, strict=True), key=lambda pair: -pair[0]):
        shown = in_context([each], paragraphs_of(entry.citable))
        yield entry, tuple(passage for one in shown for passage in to_quote(one, nearness, ()))


def _holding(entry: Entry, nearness: Nearness, covered: float) -> tuple[Passage, ...]:
    """The sentence nearest to the question, if it is nearer than the articles are. One that continues brings the last."""
    sentences = entry.citable
    if covered and "warning" in entry.source.identity:
        return ()  # without a headnote, a sentence may be a party's argument
    scores = nearness([each.text for each in sentences])
    last = max(range(len(sentences)), key=lambda index: scores[index] / (1 + len(sentences[index].text) / 800))
    passages = sentences[last - bool(last and _CONTINUES.match(sentences[last].text)) : last + 1]
    too_long = sum(len(each.text) for each in passages) > LONGEST_HOLDING
    return (
        () if covered and (too_long or nearness([" ".join(each.text for each in passages)])[0] < covered) else passages
    )


def _number(entry: Entry) -> str:
    return Numbered(int(entry.source.identity["article"]), int(entry.source.identity["branch"])).spell("조")


def _place(entry: Entry, paragraph: Paragraph) -> str:
    return f"{entry.source.ref} 제{paragraph.number}항" if paragraph.number else entry.source.ref
