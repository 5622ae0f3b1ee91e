"""A sentence copied from the source with one thing changed. In a copy, whatever is not the source's word was put there."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from wonjang.grounding.alignment import Alignment
from wonjang.grounding.grounds import Flaw, Objection
from wonjang.grounding.party_rule import is_party
from wonjang.grounding.phrases import Word
from wonjang.grounding.words import SYNONYM

Edits = Sequence[tuple[str, int, int, int, int]]

_LOOSE_COPY, _COPY = 0.55, 0.7  # of the statement's pairs of syllables
_EXACT_COPY = 0.8
_FLAT_VERB = re.compile(r"([가-힣]{2})(?:[한된]다|[합됩]니다)(?=\W*$)")
_EITHER = re.compile(r"(?:이?나| 또는| 혹은) ")
_BOTH = re.compile(r"(?:\([^()]*\))?(?:[와과]| 및) ")
# Small words that reverse a rule. The statement has one of a pair, and the passage only the other.
_OPPOSITES = [
    (re.compile(one), re.compile(other))
    for pair in (
        (r"그 ?날|당일", r"(?:그 )?다음 ?날|익일"),
        (r"다음 ?날", r"다음 ?해"),
        (r"나중|뒤에 발생", r"먼저"),
        (r"(?<!제3)(?<!제삼)채무자", r"제[3삼]채무자"),
        (r"[급공여도]하는 자", r"[급공여도]받는 자"),
        (r"(?:시작되|개시되)는", r"(?:끝나|종료되)는"),
    )
    for one, other in (pair, pair[::-1])
]
_QUALIFIER = re.compile(
    r"중대|정당|현저|명백|상당|부정|부득이|고의|과실|서면|상습|영리|선의|악의|위법|적법|허위|과반수|동의|허가|승인"
)
# Words that take a sentence out of today's Korean law, or call it wrong.
_DISOWNS = re.compile(
    r"과거에는|예전에는|종전에는|(?:미국|일본|중국|독일|영국|외국)에서는|틀[렸린]|오해|사실이 아[니닙]"
)
_ALTERNATIVES = re.compile(r"또는|혹은|나 |그 밖|기타|등")
_FOR_WHOM = re.compile(r"(?!원고|피고|의뢰인|질문자)[가-힣]+(?:의 경우|에게[는도]|에 대(?:하여|해서)[는도])")
_EVENT = re.compile(r"[가-힣]+ (?:날(?![인짜])|시점|때(?=부터|에 |를|이다|까지))")


def compare_copy(alignment: Alignment) -> Iterator[Objection]:
    statement, passage = alignment.statement, alignment.closest[0]
    if (disowned := _DISOWNS.search(statement)) and disowned[0] not in alignment.all_text:
        yield Objection(Flaw.TERM, False, disowned[0], None, passage)
    for one, other in _OPPOSITES:
        said, source = one.search(statement), other.search(passage)
        if said and source and not (one.search(passage) or other.search(statement)):
            yield Objection(Flaw.TERM, False, said[0], source[0], passage)
    if alignment.copied >= _LOOSE_COPY:
        yield from _other_events(alignment)
        yield from _other_modifiers(alignment)
    edits = _edits(alignment) if alignment.copied >= _COPY else ()
    if alignment.copied >= _COPY:
        yield from _changed_words(edits, alignment)
        yield from _changed_links(alignment)
        # 감경한다 leaves a court no choice, where 감경할 수 있다 does.
        verb = _FLAT_VERB.search(statement)
        if verb and (power := re.search(rf"{verb[1]}[할될] 수 있다", passage)) and f"{verb[1]}한다" not in passage:
            yield Objection(Flaw.MODALITY, False, verb[0], power[0], passage)
    if alignment.copied >= _EXACT_COPY:
        yield from _omitted_words(edits, alignment)
        # 공무원의 경우 before a copy extends the rule to people whom it never names.
        first = alignment.words[0]
        if (
            (scope := _FOR_WHOM.match(statement))
            and is_party(first)
            and not alignment.found(first.terms, alignment.all_text)
        ):
            yield Objection(Flaw.TERM, False, scope[0], None, passage)


def _other_events(alignment: Alignment) -> Iterator[Objection]:
    """The day of one thing, where the source has only the days of others."""
    passage = alignment.closest[0]
    theirs = list(_EVENT.finditer(passage))
    places = " ".join(passage[max(0, event.start() - 14) : event.end()] for event in theirs)
    for event in _EVENT.finditer(alignment.statement) if theirs else ():
        terms = [term for word in alignment.words if word.span[0] == event.start() for term in word.terms if term.legal]
        if terms and not alignment.found(terms, places):
            yield Objection(Flaw.TERM, False, event[0], theirs[0][0], passage)


def _other_modifiers(alignment: Alignment) -> Iterator[Objection]:
    """A noun of the source put before a word that has another before it there, which the statement lacks."""
    reading = alignment.readings[0]
    for (one, own), (other, echoes) in pairwise(zip(alignment.words, alignment.echoes, strict=True)):
        if not (own and echoes and _qualifies(one, other)) or any(
            echo.passage != reading.text or not echo.place for echo in echoes
        ):
            continue
        pairs = [reading.words[echo.place - 1 : echo.place + 1] for echo in echoes]
        if all(_qualifies(*pair) and not all(map(alignment.repeats, pair[0].terms)) for pair in pairs):
            near = " ".join(reading.text[max(0, pair[0].span[0] - 12) : pair[1].span[1]] for pair in pairs)
            if alignment.share(one.terms, near) < SYNONYM:
                yield Objection(
                    Flaw.TERM,
                    False,
                    _run([one, other], alignment.statement),
                    _run(pairs[0], reading.text),
                    reading.text,
                )


def _qualifies(one: Word, other: Word) -> bool:
    return one.ending in ("", "의") and one.terms[-1].legal and other.span[0] == one.span[1] + 1


def _edits(alignment: Alignment) -> Edits:
    """What turns the statement's words into the passage's, leaving aside how each begins and ends."""
    ours, theirs = ([word.terms[0].text for word in words] for words in (alignment.words, alignment.readings[0].words))
    return SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()[1:-1]


def _changed_words(edits: Edits, alignment: Alignment) -> Iterator[Objection]:
    """Words that stand between two of the source's, in place of others or of none."""
    ours, reading = alignment.words, alignment.readings[0]
    here = " ".join((alignment.grounds.heading, reading.text, *(claim.text for claim in alignment.grounds.leaned_on)))
    for change, first, last, start, end in edits:
        put, taken = ours[first:last], reading.words[start:end]
        if change in ("equal", "insert") or len(put) > 2 or len(taken) > 3:
            continue
        dropped = [word for word in taken if any(term.legal and not alignment.repeats(term) for term in word.terms)]
        # Where the source's own word is gone, it is not enough that the new one is somewhere in the source.
        place = " ".join(word.text for word in taken) if dropped else here
        new = [
            word for word in put if any(term.legal and alignment.credit(term, place) < SYNONYM for term in word.terms)
        ]
        exchanged = (
            len(put) == len(taken) == 1
            and alignment.share(put[0].terms, taken[0].text) < SYNONYM
            and all(map(is_party, (*put, *taken)))
        )
        one_for_one = len(put) == len(taken) == 1 and taken[0].terms[-1].legal and put[0].ending == taken[0].ending
        if exchanged or (new and (dropped or one_for_one or not taken)) or _of_another_kind(put, taken, here):
            source_says = _run(taken, reading.text) if taken else None
            yield Objection(Flaw.TERM, False, _run(put, alignment.statement), source_says, reading.text)


def _omitted_words(edits: Edits, alignment: Alignment) -> Iterator[Objection]:
    """A qualifier gone from a run that is otherwise the source's, as the 중대한 of 고의 또는 중대한 과실."""
    ours, reading = alignment.words, alignment.readings[0]
    for change, first, _, start, end in edits:
        gone = reading.words[start:end]
        if change != "insert" or len(gone) > 2 or "(" in _run(reading.words[start - 1 : end + 1], reading.text):
            continue
        narrowing = len(gone) == 1 and _qualifies(gone[0], reading.words[end]) and not gone[0].ending
        needed = (
            narrowing
            or gone[-1].text.endswith("으로써")
            or _is_one_of_all(gone[0], reading.words[start - 1], reading.text)
        )
        if any((needed or _QUALIFIER.match(word.text)) and not alignment.repeats(word.terms[0]) for word in gone):
            written, said = (
                _run(ours[first - 1 : first + 1], alignment.statement),
                _run(reading.words[start - 1 : end + 1], reading.text),
            )
            yield Objection(Flaw.TERM, False, written, said, reading.text)


def _is_one_of_all(word: Word, before: Word, text: str) -> bool:
    """Whether it stands inside a list whose members are all required, as 주소 does in 연월일, 주소, 성명."""
    listed = all(text[each.span[1] : each.span[1] + 1] in (",", "ㆍ") for each in (before, word))
    return listed and not _ALTERNATIVES.search(text, word.span[1], word.span[1] + 30)


def _of_another_kind(put: list[Word], taken: list[Word], source: str) -> bool:
    """The same noun with another word before it, as 항소법원 for 제1심법원."""
    same_noun = len(put) == len(taken) == 1 and len(put[0].terms) > 1 and put[0].terms[-1] == taken[0].terms[-1]
    return same_noun and put[0].stem not in source.replace(" ", "")


def _changed_links(alignment: Alignment) -> Iterator[Objection]:
    """Two neighbours that the source joins with 'and' and the copy with 'or', or a deed given to the other party."""
    statement, reading = alignment.statement, alignment.readings[0]
    for (one, _), (other, echoes) in pairwise(zip(alignment.words, alignment.echoes, strict=True)):
        places = [echo.place for echo in echoes[:1] if echo.passage == reading.text and echo.place]
        if not places:
            continue
        before, after = reading.words[places[0] - 1], reading.words[places[0]]
        if before.stem == one.stem:
            changed = _link(_EITHER, one, other, statement) and _link(_BOTH, before, after, reading.text)
        else:
            both_act = all(word.text.endswith(("자는", "인은")) for word in (one, before))
            changed = both_act and one.text in reading.text and before.text in statement
        if changed:
            yield Objection(
                Flaw.TERM, False, _run([one, other], statement), _run([before, after], reading.text), reading.text
            )


def _link(pattern: re.Pattern[str], one: Word, other: Word, text: str) -> bool:
    return bool(pattern.fullmatch(text, one.span[0] + len(one.stem), max(one.span[1], other.span[0])))


def _run(words: list[Word], text: str) -> str:
    return text[min(word.span[0] for word in words) : max(word.span[1] for word in words)]
