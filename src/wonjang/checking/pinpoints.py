"""Whether an article has the cited 항, 호, 목 and 단서."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from wonjang.checking.codes import Code
from wonjang.checking.phrasing import with_particle
from wonjang.checking.report import Finding
from wonjang.corpus.articles import SUBITEMS
from wonjang.law.refs import WHOLE, Numbered, Pinpoint, StatuteRef
from wonjang.law.statutes import Article, circled

_PROVISO = re.compile(r"다만|(?<![가-힣])단(?![가-힣])|그러나|但")
_SENTENCE_END = re.compile(r"다\.")
_NTH_SENTENCE = re.compile(r"(\d) ?문")


class Located(Struct, frozen=True):
    """`place` is the pinpoint as the article prints it, or None if it is not there."""

    place: Pinpoint | None
    findings: tuple[Finding, ...] = ()
    may_be_new: bool = False  # what is missing is just what the next amendment would add


def locate(article: Article, ref: StatuteRef, sentence_part: str | None) -> Located:
    place, notes = _as_printed(article, ref)
    for above, level in _levels(place):
        if not article.within(level):
            return _missing(article, ref, above, level)
        if all(clause.deleted for clause in article.within(level)):
            message = f"{with_particle(_spelt(ref, level), '은/는')} 삭제되었습니다."
            return Located(None, (Finding.of(Code.CLAUSE_DELETED, message, written=str(level), source_says="삭제"),))
    if sentence_part and (lacking := _lacking_part(article, replace(ref, pinpoint=place), sentence_part)):
        if reason := _omission(article, place):
            return Located(None, (Finding.of(Code.SOURCE_INCOMPLETE, reason),))
        return Located(place, (*notes, lacking), may_be_new=True)
    return Located(place, notes)


def _lacking_part(article: Article, ref: StatuteRef, part: str) -> Finding | None:
    """전단 and 후단 can be the halves of one sentence, so any text has them."""
    clauses = article.within(ref.pinpoint)
    sentences = max(len(_SENTENCE_END.findall(clause.text)) for clause in clauses)
    # A 단서 in the lead-in counts for a 호: 제1항 제2호 단서 is often written for 제1항 단서 제2호.
    if part.endswith("단서") and not _PROVISO.search(article.text(ref.pinpoint)):
        message = f"{ref}에는 단서(다만 …)가 없습니다."
        if sentences > 1:  # courts too call a second sentence a 단서
            return Finding.of(Code.FIELD_UNCONFIRMED, f"{message} 후단을 뜻하는지 확인하십시오.", written="단서")
        return Finding.of(Code.PROVISO_NOT_FOUND, message, written="단서", suggestion=_with_proviso(article, ref))
    if (nth := _NTH_SENTENCE.search(part)) and int(nth[1]) > max(sentences, 1):
        return Finding.of(Code.FIELD_UNCONFIRMED, f"{ref}에는 문장이 {max(sentences, 1)}개뿐입니다.", written=part)
    if part.startswith("각 호") and not ref.pinpoint.item and not any(each.pinpoint.item for each in clauses):
        unsplit = _left_in_text(r"(?:1\.|각 ?호)", article.text(ref.pinpoint))
        return None if unsplit else Finding.of(Code.ITEM_NOT_FOUND, f"{ref}에는 호 구분이 없습니다.", written=part)
    return None


def _as_printed(article: Article, ref: StatuteRef) -> tuple[Pinpoint, tuple[Finding, ...]]:
    """Mends two slips: a 항 left out, and 제1항 of an undivided article, which may also be the mark of an old numbering."""
    place = ref.pinpoint
    if place == WHOLE:
        return place, ()
    divided = any(clause.pinpoint.paragraph for clause in article.clauses)
    if place.paragraph == 1 and not (divided and article.within(Pinpoint(1))) and article.clauses[0].pinpoint == WHOLE:
        message = (
            f"{with_particle(_spelt(ref, WHOLE), '은/는')} 항으로 나뉘어 있지 않습니다. 이 조문이 맞는지 확인하십시오."
        )
        slip = Finding.of(Code.FIELD_UNCONFIRMED, message, written="제1항", source_says="항 구분이 없습니다")
        return replace(place, paragraph=None), () if divided else (slip,)
    holders = list(dict.fromkeys(clause.pinpoint.paragraph for clause in article.within(place)))
    if place.paragraph is None and divided and any(holders):
        paragraphs = ", ".join(f"제{paragraph}항" for paragraph in holders if paragraph)
        message = f"항을 적지 않았습니다. {with_particle(place, '은/는')} {paragraphs}에 있습니다."
        printed = replace(place, paragraph=holders[0]) if len(holders) == 1 else place
        return printed, (Finding.of(Code.PINPOINT_IRREGULAR, message, suggestion=str(replace(ref, pinpoint=printed))),)
    return place, ()


def _levels(place: Pinpoint) -> Iterator[tuple[Pinpoint, Pinpoint]]:
    """Each level of the pinpoint from the top, with the one above it."""
    above = WHOLE
    for level in (Pinpoint(place.paragraph), Pinpoint(place.paragraph, place.item), place):
        if level != above:
            yield above, level
        above = level


def _missing(article: Article, ref: StatuteRef, above: Pinpoint, level: Pinpoint) -> Located:
    siblings = [clause.pinpoint for clause in article.within(above)]
    if level.subitem:
        code, unit, label = Code.SUBITEM_NOT_FOUND, "목", rf"{level.subitem}\."
        missing, held = Pinpoint(subitem=level.subitem), [Pinpoint(subitem=each.subitem) for each in siblings]
    elif level.item:
        code, unit, label = Code.ITEM_NOT_FOUND, "호", rf"{level.item}\.(?!\s?\d)"
        missing, held = Pinpoint(item=level.item), [Pinpoint(item=each.item) for each in siblings]
    else:
        code, unit, label = Code.PARAGRAPH_NOT_FOUND, "항", circled(level.paragraph or 0)
        missing, held = level, [Pinpoint(each.paragraph) for each in siblings]
    held = [each for each in dict.fromkeys(held) if each != WHOLE]
    text = "\n".join(clause.text for clause in article.within(above))
    # A list that is announced and not divided stands in a table.
    sign = label if held else rf"(?:{label}|다음 ?각 ?{unit})"
    if reason := _omission(article, above) or _left_in_text(sign, text):
        return Located(
            None,
            (Finding.of(Code.SOURCE_INCOMPLETE, f"{with_particle(missing, '을/를')} 확인하지 못했습니다. {reason}"),),
        )
    extent = f"마지막 {with_particle(unit, '은/는')} {held[-1]}입니다" if held else f"{unit} 구분이 없습니다"
    finding = Finding.of(
        code,
        f"{_spelt(ref, above)}에는 {with_particle(missing, '이/가')} 없습니다. {extent}.",
        written=str(missing),
        source_says=extent,
        suggestion=_elsewhere(article, ref),
    )
    return Located(None, (finding,), may_be_new=_comes_next(missing, held))


def _omission(article: Article, place: Pinpoint) -> str | None:
    return next((each.reason for each in article.omissions if each.pinpoint == place), None)


def _left_in_text(label: str, text: str) -> str | None:
    """Old texts and tables run their labels on, so the place may be printed without having been told apart."""
    return (
        "자료의 본문에서 그 부분이 따로 나뉘어 있지 않습니다." if re.search(rf"(?<![가-힣\d]){label}", text) else None
    )


def _comes_next(missing: Pinpoint, held: list[Pinpoint]) -> bool:
    if missing.subitem:
        return SUBITEMS.find(missing.subitem) <= len(held) + (not held)
    if missing.item:
        return follows(missing.item, [each.item for each in held if each.item])
    return (missing.paragraph or 0) <= max(len(held), 1) + 1


def follows(number: Numbered, held: list[Numbered]) -> bool:
    """Whether an amendment that added one provision could have given it this number."""
    if number.branch:
        return number.branch > 1 and Numbered(number.number, number.branch - 1 if number.branch > 2 else 0) in held
    return number.number == max(held, default=Numbered(0)).number + 1


def _elsewhere(article: Article, ref: StatuteRef) -> str | None:
    """The same 호 under another 항, or the number written with the wrong unit."""
    cited = ref.pinpoint
    others = [replace(cited, paragraph=None)] if cited.item else []
    if cited.paragraph and not cited.item:
        others.append(Pinpoint(item=Numbered(cited.paragraph)))
    if cited.item and not cited.paragraph and not cited.subitem:
        others.append(Pinpoint(cited.item.number))
    for other in others:
        holders = {clause.pinpoint.paragraph for clause in article.within(other) if not clause.deleted}
        if len(holders) == 1:
            return str(replace(ref, pinpoint=replace(other, paragraph=holders.pop())))
    return None


def _with_proviso(article: Article, ref: StatuteRef) -> str | None:
    places = [clause.pinpoint for clause in article.clauses if _PROVISO.search(clause.text)]
    return str(replace(ref, pinpoint=places[0])) if len(places) == 1 else None


def _spelt(ref: StatuteRef, place: Pinpoint) -> str:
    return str(replace(ref, pinpoint=place))
