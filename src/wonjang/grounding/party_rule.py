"""Who does what to whom: the parties of a statement against those of its source."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from wonjang.grounding.alignment import Alignment
from wonjang.grounding.grounds import Flaw, Objection
from wonjang.grounding.phrases import Mood, Reading, Word
from wonjang.grounding.words import COGNATE

_CASES = re.compile(
    r"(?:들|등)?(?:(?P<agent>[은는이가도]$|만이$|께서)|(?P<recipient>에게|한테|으?로부터$)|(?P<object>[을를]$))"
)
_PARTY = re.compile(
    r"(?:[^이하일임투출혼]자|[^원승확부요날시봉용]인|[^보주연시공등입가과현매신출당소영포저성확]장|장관|법관|기관|경찰관?|조사관|관찰관|등기관"
    r"|[무업직합위리법의]원|[회검판호변약]사|이사|[원사총의국협]회|회의|단체|조합|공단|[^신요]청|국가|정부|[업건]주|축주|주주|[원피]고|도지사|총리|대통령|군수|교육감|재판소)$"
)
_JOINS = re.compile(r"(?:이?나|[와과]|[ㆍ·,]| 또는| 및)[^.]{0,16}")
_EXCLUDES = re.compile(r"[이가] 아[닌니]")


class Part(Struct, frozen=True, gc=False):
    """A party, and the case that it stands in. In a list, that is the case of the last."""

    word: Word
    case: str | None


class Parties(Struct, frozen=True):
    objections: tuple[Objection, ...]
    recast: int  # parties that the source has only in another case
    other_agent: (
        float  # 1 if the source has this done by another of its parties, 0.5 if by one whom the statement lacks
    )


def is_party(word: Word) -> bool:
    return bool(_PARTY.search(word.stem))


def case_of(word: Word) -> str | None:
    case = _CASES.match(word.ending)
    return case.lastgroup if case else None


@lru_cache(20_000)
def _parts(reading: Reading) -> tuple[Part, ...]:
    parts: list[Part] = []
    for word in reversed([word for word in reading.words if is_party(word)]):
        listed = parts and _JOINS.fullmatch(
            reading.text, word.span[0] + len(word.stem), max(word.span[1], parts[-1].word.span[0])
        )
        excluded = _EXCLUDES.match(reading.text, word.span[1] - 1)
        parts.append(Part(word, None if excluded else case_of(word) or (parts[-1].case if listed else None)))
    return tuple(sorted(parts, key=lambda part: part.word.span))


def compare_parties(alignment: Alignment) -> Parties:
    ours = _parts(alignment.read(alignment.statement))
    if not ours:
        return Parties((), 0, 0.0)
    theirs = [part for reading in alignment.readings for part in _parts(reading)]
    cases = [
        (part, {other.case for other in theirs if _same(part.word, other.word, alignment)})
        for part in ours
        if part.case and not (part.case == "recipient" and "받" in alignment.statement[part.word.span[1] :][:30])
    ]
    recast = [(part, held) for part, held in cases if held - {None} and part.case not in held]
    objections = list(_exchanged(recast, alignment))
    other_agent = 0.0
    for said, source, passage in _other_agents(ours, alignment):
        known = said.stem in alignment.all_text
        other_agent = max(other_agent, 1.0 if known else 0.5)
        opposite = source.terms[-1].text in alignment.vocabulary.listed.get(said.terms[-1].text, ())
        if (opposite or known) and alignment.copied >= 0.5 and not objections:
            objections.append(
                Objection(Flaw.TERM, opposite and alignment.copied >= 0.85, said.text, source.text, passage)
            )
    objections = objections or list(_other_topic(ours, alignment))
    return Parties(tuple(objections), len(recast), other_agent)


def _same(ours: Word, theirs: Word, alignment: Alignment) -> bool:
    terms = ours.terms if ours.stem.endswith("장관") else ours.terms[-1:]
    return all(alignment.credit(term, theirs.text) >= COGNATE for term in terms)


def _exchanged(recast: list[tuple[Part, set[str | None]]], alignment: Alignment) -> Iterator[Objection]:
    """A does it to B, where the source has B do it to A."""
    promoted = [part.word for part, held in recast if part.case == "agent" and "recipient" in held]
    demoted = [part.word for part, held in recast if part.case == "recipient" and "agent" in held]
    if promoted and demoted:
        said, reading = alignment.assertions[-1].head, alignment.readings[0]
        heads = (phrase.head for phrase in reading.phrases if phrase.mood is Mood.ASSERTION)
        same_act = any(head.terms == said.terms and head.stance is said.stance for head in heads)
        firm = same_act and "받" not in alignment.statement[said.span[0] :]
        yield Objection(Flaw.TERM, firm, promoted[0].stem, demoted[0].stem, reading.text)


def _other_topic(ours: tuple[Part, ...], alignment: Alignment) -> Iterator[Objection]:
    """The passage is about one party, and the statement says the same of another that the source names."""
    reading = alignment.readings[0]
    said = next((part.word for part in ours if _is_topic(part.word)), None)
    topics = [part.word for part in _parts(reading) if part.word.mood is not Mood.FRAGMENT and _is_topic(part.word)]
    if not (said and len(topics) == 1 and said.stem in alignment.all_text and alignment.copied >= 0.55):
        return
    listed = reading.text[max(0, topics[0].span[0] - 40) : topics[0].span[1]]
    if said.stem not in listed and not any(_same(part.word, topics[0], alignment) for part in ours):
        yield Objection(Flaw.TERM, False, said.text, topics[0].text, reading.text)


def _is_topic(word: Word) -> bool:
    return word.ending in ("은", "는", "도")


def _agents(parts: tuple[Part, ...], text: str, before: int) -> list[Word]:
    """Those that may do what is said at that place, the likeliest last."""
    opening = text.rfind("다. ", 0, before)
    agents = [part.word for part in parts if part.case == "agent" and opening < part.word.span[0] < before]
    agents = [word for word in agents if word.mood is not Mood.FRAGMENT]
    if not any(map(_is_topic, agents)):  # a 단서 goes on about the party of its rule
        agents += [part.word for part in parts if _is_topic(part.word) and part.word.span[0] < opening][-1:]
    return sorted(agents, key=_is_topic)


def _other_agents(ours: tuple[Part, ...], alignment: Alignment) -> Iterator[tuple[Word, Word, str]]:
    """The party that an assertion has act, the one that the source has do the same, and that passage."""
    for phrase in alignment.assertions:
        head = phrase.head
        agents = _agents(ours, alignment.statement, head.span[0]) if head.terms else []
        echoes = alignment.echoes[alignment.words.index(head)] if agents else []
        if not echoes or head.ending.startswith(("되", "된", "될", "됩", "받")):
            continue
        best = max(echo.context for echo in echoes)
        doers = [
            (_agents(_parts(alignment.read(echo.passage)), echo.passage, echo.word.span[0]), echo.passage)
            for echo in echoes
            if echo.context >= best - 0.5 and echo.word.mood is Mood.ASSERTION
        ]
        if doers and all(them and not any(_same(agents[-1], other, alignment) for other in them) for them, _ in doers):
            theirs, passage = doers[0][0][-1], doers[0][1]
            if not any(_same(agent, theirs, alignment) for agent in agents):
                yield agents[-1], theirs, passage
