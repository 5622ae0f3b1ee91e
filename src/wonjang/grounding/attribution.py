"""Which words each citation stands behind, and in what role.

A mention passes on existence alone, so a citation is one only when no words around it could be a claim.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum, auto
from unicodedata import normalize

from msgspec import Struct, structs

from wonjang.citations.enclosures import quotation_start
from wonjang.citations.forms import Citation, Span, StatuteCitation
from wonjang.citations.sentences import sentence_spans
from wonjang.grounding.layout import LONGEST_BLOCK, Layout
from wonjang.grounding.quantities import read_quantities


class Role(StrEnum):
    """Only a statement of law can be a fault: in the other roles, words that differ from the source may be right."""

    LAW = auto()
    FACTS = auto()  # what happened in the case at hand, or how the law applies to it
    ARGUMENT = auto()  # what a party or the court below maintains
    DISCLAIMER = (
        auto()
    )  # that the source does not apply or say something; a question, the law as it was, a contract's term
    NEARBY = auto()  # words on another line, tied to the citation only by the layout
    NAMING = auto()  # only says which thing is meant, as in 제3조에 따른 신고
    TOPIC = auto()  # a bare noun phrase, as in 소멸시효(민법 제162조)
    MENTION = auto()


class Attribution(Struct, frozen=True):
    """`cited` holds the index of every citation that stands behind the same words, this one included."""

    role: Role
    cited: tuple[int, ...]
    span: Span | None = None
    statement: str = ""  # without citations, markup and phrases such as 에 따르면
    wording: str = ""  # the same, but keeping the citations that are part of what is said
    direct: bool = True  # False where the citation is only one of the things that the sentence speaks of
    named: tuple[str, ...] = ()  # the things that it names in passing, in a sentence about something else
    sequels: tuple["Attribution", ...] = ()  # later statements of law that the reader will ascribe to it too


class _Group(Struct, frozen=True):
    """Citations written as one list. `span` takes in their bracket or the phrase that introduces the claim."""

    cited: tuple[int, ...]
    span: Span
    bracketed: bool
    framed: bool


_FILLER = """
참조 참고 등 및 또는 각 위 같은 취지 관련 관계 법령 법률 법규 법조 법조문 조문 조항 규정 근거 법적 출처 판례 판결 결정
적용법조 적용 참조조문 참조판례 본문 단서 전단 후단 전문 후문 내지 부터 까지 이하 그리고 또한 또 특히 예컨대 보라 보자 보십시오
보세요 바랍니다 하라 하세요 하십시오 한다 합니다 하시기 하였다 다음 아래 같이 같다 같습니다 내용 전원합의체 하고 있다 있습니다
자세한 정한다 정하고 판시 구 현행 대법원 헌법재판소 이다 입니다 와 과 도 를 을 은 는 의 에 에서 이 가
"""
_FILLER_WORD = re.compile(f"(?:{'|'.join(sorted(_FILLER.split(), key=len, reverse=True))}){{1,4}}")
_WORD = re.compile(r"[가-힣]+|[A-Za-z]{3,}|[一-鿿]{2,}|\d+(?:\.\d+)?%|\d[\d,]*(?=[가-힣])")
# What may stand between two citations of one list: connectors, and short brackets such as titles and reporters.
_BETWEEN = re.compile(
    r"(?:[\s,;/·ㆍ~*_」』\]-]|및|또는|내지|부터|까지|와|과|이나|나|그리고|등|참조|각|\([^()]{0,60}\)){0,16}"
)
_BRACKET_OPENS = re.compile(
    r"[(\[（【][\s*_]*(?:(?:위|각|이상|구|현행|예컨대|특히|근거|출처|참조|관련 ?[가-힣]{2})[ :]*)?$"
)
_BRACKET_CLOSES = re.compile(r"(?:[\s,.*_]|등|각|참조|참고|취지|판결|결정|의|\([^()]{0,80}\)){0,10}[)\]）】]")
_DEFINITION = r"\s?\((?:이하|현행)[^()]{0,80}\)"
_OWN_BRACKET = re.compile(rf"[*_」』]*(?:{_DEFINITION}|\s?\((?:공|집|판례집|헌공) ?\d[^()]{{0,40}}\))")
_TITLE_BRACKET = re.compile(r"[*_]*\s?[(\[【][^()\[\]【]{0,80}[)\]】]")
_LINK_TARGET = re.compile(r"\]\(https?://[^)\s]*\)")
# The phrase by which a citation introduces a claim: 에 따르면, 는, 의 규정에 의하여.
_FRAME = re.compile(
    r"[*_」』\]]*(?: ?등)?(?: ?(?:판결|결정))?(?:의? ?(?:규정|취지|법리))?"
    r"(?:에 ?(?:따르면|의하면|따라서?|의하여|의해|의거하여|근거하여|비추어(?: 보면| 볼 때)?)|에서[는도]|에는|[은는도]|상|[을를] 보면)"
    r"(?![가-힣]),?"
)
# Where one clause of a sentence ends and the next begins.
_CLAUSE_END = re.compile(
    r"(?:[가-힣](?:고|며|나|데|바|면서),|(?:으며|하며|되며|이며|지만|으나|므로|는데|있고|없고|한편)(?= )|;)"
)
_ENDS_AS_CLAUSE = re.compile(r"(?:[다고며나데바요함음임됨]|지만|므로|면서)[\s.”’\"'*]*$")
_NOTHING_MORE = re.compile(r"[.*]* *(?:\r?\n|$)")
_CONTINUES = re.compile(r"(?:[하되이있없]고|[하되이으]며|으나|는데|는바|지만|므로|[는한] 이상)$")
_ENDS_AS_SENTENCE = re.compile(r"[다요함음임됨][\s.!”’\"'*)]*$")
_MARKUP = re.compile(
    r"^[\s>#•◦-]*(?:\(?(?:\d{1,2}|[가나다라마바사])[.)] )?|[*_`|]+|\[[E^]?\d+\]|\(\s*\)|<[a-z/]{1,8}>", re.MULTILINE
)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200d\u2060\ufeff]")
_CONTINUES_PREVIOUS = re.compile(r"다만|단,|이 경우")
_SPEAKS_OF_PREVIOUS = re.compile(
    r"[\s>*-]*(?:(?:이|위|그|동|해당|본|같은) ?(?:조항|조문|규정|조|항|판결|판례|결정)(?:에|[은는이가의])|이에 (?:따르면|의하면))"
)
_LOOKS_BACK = re.compile(r"[\s>*_-]*[(\[（※—]|.*(?:근거|출처|참조|참고)")
_LOOKS_AHEAD = re.compile(r"(?:다음|아래)[과와] 같|[:：][\s*]*$")
_LABELS_SOURCES = re.compile(
    r"[\s>*#_※-]*(?:근거|출처|참[조고]|관[련계] ?(?:법|조문|판례))[가-힣 ]{0,8}[*_]*(?:[:：]|\s*$)"
)
# A citation that stands as the head of its item, or in a cell, is given for all of that line.
_OPENS_ITEM = re.compile(r"[\s>#*_•◦「-]*(?:\d{1,2}[.)] )?[*_「]*")
_HEADS_ITEM = re.compile(r"[*_」]* ?[:：–—→-]")
_STOP = re.compile(r"[다요]\.")
_TOPIC = re.compile(r"[가-힣ㆍ·, ]{2,24}(?<![다요함음됨까죠])(?<![^책]임)")
_HEADING = re.compile(r"\s*(?:#|(?:\d+\. )?\*\*)")
_ARGUES = re.compile(
    r"(?:주장|항변|다투)(?:한다|하였|하나|하고 있|하지만|합니다|했|하면서|하며|은 |의 요지)"
    r"|(?:상고|항고|항소)이유|법리를 오해|원심(?:판결|판단|결정)?[은이의에 ]|제1심[은이]"
)
_NARRATES = re.compile(
    r"이 사건|공소사실|원고|피고(?!인)|소외|청구인[은이]|\d{4}\. ?\d\d?\. ?\d\d?\.|(?:하였|되었|했|받았)(?:다|습니다)\W*$"
    r"|(?<![가-힣])(?:의뢰인|귀하|귀사|당사(?!자)|발신인|수신인|질문자|저[는희]|제가 )|[았었였했]으므로|겠습니다|예를 ?들[어면]"
    r"|\A(?:우리 |저희 )?회사는 (?!.*(?:[다라]고|도록) ).*고 있(?:다|습니다)\W*$"
)
_REPORTS_LAW = re.compile(r"(?:판시|판단|규정|정|고 |라 )(?:하였|했|보았)(?:다|습니다)\W*$")
_DISCLAIMS = re.compile(
    r"(?:관련|관계|상관)[이은는]? ?없|무관하|적용(?:되지|하지|할 수|될 수|될 여지가) ?(?:않|아니|없)|적용 ?대상이 아[니닙닌]"
    r"|(?:명시|포함|규정)(?:되어|하고) 있지 ?(?:않|아니)|규정[이은] 없"
    r"|[나까가]요\W*$|\?\W*$|고 (?:오해|착각|잘못 알)|(?:종전|과거|예전|개정 ?전)에는.*[었였했]"
)
# A contract's clause may depart from the law that it names.
_AGREES = re.compile(r"\A제\d+조 ?[(\[【]|본 (?:계약|약관)")
_NAMES = re.compile(
    r"[*_」』]*(?: ?(?:본문|단서|전단|후단|각 ?[호목]))*(?:의 규정)?"
    r"(?:에 ?(?:따른|의한)|에서 ?(?:정한|정하는|규정한|말하는)| 소정의)\s+(?P<thing>[‘“\"']?[가-힣]+)"
)
_SPOKEN_OF = re.compile(r"(?:[은는]|이?란|이?라|바에|바와|대로)$")
_FAR_FROM_THE_END = 8  # words


def attribute(text: str, citations: Sequence[Citation], unwrap: Callable[[str], str] = str) -> list[Attribution]:
    """One attribution for each citation, in the same order. `unwrap` mends words that a line break has cut."""
    if not citations:
        return []
    sentences = _sentences(text, citations)
    starts = [start for start, _ in sentences]
    inside: dict[int, list[int]] = {}
    for index, citation in enumerate(citations):
        inside.setdefault(max(0, bisect_right(starts, citation.span[0]) - 1), []).append(index)
    layout = Layout(text, sentences, frozenset(inside), unwrap)
    found: dict[int, Attribution] = {}
    argued: set[object] = set()  # the sources that have stood behind some words
    for place, indexes in inside.items():
        groups = list(_groups(text, citations, indexes, sentences[place]))
        for span, sharing in _segments(text, sentences[place], groups):
            refs = {_source_of(citations[index]) for group in sharing for index in group.cited}
            attribution = _attribution(layout, place, span, sharing, recaps=len(refs) > 1 and refs <= argued)
            if len(attribution.cited) == 1 and span[1] >= sentences[place][1]:
                attribution = structs.replace(
                    attribution, sequels=tuple(_sequels(layout, place, attribution, sharing[0]))
                )
            argued.update(refs if attribution.role is not Role.MENTION else ())
            found.update(dict.fromkeys(attribution.cited, attribution))
    return [found[index] for index in range(len(citations))]


def plain(text: str) -> str:
    """The words alone: composed, without markup, on one line."""
    return " ".join(_MARKUP.sub("", _INVISIBLE.sub("", normalize("NFC", text))).split())


def reports_another(sentence: str) -> bool:
    """Whether it gives the view of a party or of the court below."""
    return bool(_ARGUES.search(sentence))


def _source_of(citation: Citation) -> object:
    return (citation.law, citation.article) if isinstance(citation, StatuteCitation) else citation.ref


def _sentences(text: str, citations: Sequence[Citation]) -> list[Span]:
    """Sentence spans, joined wherever a citation runs over a boundary."""
    ends = {citation.span[0]: citation.span[1] for citation in citations}
    starts = sorted(ends)
    joined: list[Span] = []
    for start, end in sentence_spans(text):
        before = bisect_right(starts, start - 1)
        if joined and before and ends[starts[before - 1]] > start:
            start = joined.pop()[0]
        joined.append((start, end))
    return joined or [(0, len(text))]


def _groups(text: str, citations: Sequence[Citation], indexes: list[int], sentence: Span) -> Iterator[_Group]:
    first = 0
    for position, index in enumerate(indexes, start=1):
        end = _end_of(text, citations[index])
        following = citations[indexes[position]].span[0] if position < len(indexes) else None
        if following is not None and (following <= end or _BETWEEN.fullmatch(text, end, following)):
            continue
        cited, start = tuple(indexes[first:position]), citations[indexes[first]].span[0]
        first = position
        opens = _BRACKET_OPENS.search(text, max(sentence[0], start - 12), start)
        if opens and (link := _LINK_TARGET.match(text, end)):
            start, end = opens.start(), link.end()
            opens = _BRACKET_OPENS.search(text, max(sentence[0], start - 12), start)
        if opens and (closes := _BRACKET_CLOSES.match(text, end)):
            yield _Group(cited, (opens.start(), closes.end()), bracketed=True, framed=False)
        else:
            frame = _FRAME.match(text, end)
            yield _Group(cited, (start, frame.end() if frame else end), bracketed=False, framed=bool(frame))


def _end_of(text: str, citation: Citation) -> int:
    """Past the title, definition or reporter that belongs to the citation."""
    end = citation.span[1]
    titled = isinstance(citation, StatuteCitation) and citation.title and text[end - 1] not in ")]】"
    bracket = (_TITLE_BRACKET if titled else _OWN_BRACKET).match(text, end)
    return bracket.end() if bracket else end


def _segments(text: str, sentence: Span, groups: list[_Group]) -> Iterator[tuple[Span, list[_Group]]]:
    """Cut the sentence between groups wherever a clause ends. Groups with no such place between them share their words."""
    start, sharing = sentence[0], []
    for group, following in zip(groups, [*groups[1:], None], strict=True):
        sharing.append(group)
        closes = _CONTINUES if following is None else _ENDS_AS_CLAUSE
        if group.bracketed and closes.search(text, max(start, group.span[0] - 6), group.span[0]):
            cut = group.span[1]
        elif following is None:
            cut = max(sentence[1], group.span[1])
        elif not following.bracketed and (ends := list(_CLAUSE_END.finditer(text, group.span[1], following.span[0]))):
            cut = ends[-1].end()
        else:
            continue
        yield (start, cut), sharing
        start, sharing = cut + len(", ") * text.startswith(", ", cut), []


def _attribution(layout: Layout, place: int, span: Span, groups: list[_Group], *, recaps: bool) -> Attribution:
    """`recaps` says that the text has already cited each of these sources for something."""
    text = layout.text
    cited = tuple(index for group in groups for index in group.cited)
    own = _without(layout, span, groups)
    if not _says_something(own) and (annotated := layout.annotated_by(place)):
        words = " ".join(_without(layout, each, ()) for each in annotated)
        return Attribution(Role.NEARBY, cited, annotated[0], words, words, False)
    if recaps and not _says_something(own) and _LABELS_SOURCES.match(text, span[0], groups[0].span[0]):
        return Attribution(Role.MENTION, cited)
    span, firm = _whole_item(layout, place, span, groups) or _reach(layout, place, span, own)
    statement = _without(layout, span, groups)
    if not _says_something(statement):
        return Attribution(Role.MENTION, cited)
    wording = _without(layout, span, [group for group in groups if group.bracketed or group.framed])
    role = _role(statement, plain(text[slice(*layout.sentences[place])][-LONGEST_BLOCK:])) if firm else Role.NEARBY
    # Neither a text's own articles nor words quoted from elsewhere are given as those of a source that they name.
    quoted = (
        not any(group.bracketed for group in groups) and quotation_start(text, span[0], groups[0].span[0]) is not None
    )
    if role is Role.LAW and (quoted or layout.own_articles.surround(span[0])):
        role = Role.DISCLAIMER
    if role is Role.LAW and _TOPIC.fullmatch(topic := statement.strip(":：→–—- ")) and not _CONTINUES.search(topic):
        return Attribution(Role.TOPIC, cited, span, topic, topic, False)
    names = [_NAMES.match(text, group.span[1]) for group in groups if not (group.bracketed or group.framed)]
    if firm and len(names) == len(groups) and all(names):
        named = tuple(name["thing"] for name in names if name and not _SPOKEN_OF.search(name["thing"]))
        if len(named) == len(names) and len(text[groups[-1].span[1] : span[1]].split()) > _FAR_FROM_THE_END:
            return Attribution(Role.NAMING, cited, span, statement, wording, False, named)
    return Attribution(role, cited, span, statement, wording, all(_introduces(text, group) for group in groups))


def _sequels(layout: Layout, place: int, said: Attribution, group: _Group) -> Iterator[Attribution]:
    end = max(layout.sentences[place][1], said.span[1] if said.span else 0)
    for span in layout.sequels(place, end, leads=not group.bracketed):
        words = _without(layout, span, ())
        if _says_something(words) and _role(words, words) is Role.LAW:
            yield Attribution(Role.NEARBY, (), span, words, words, False)


def _introduces(text: str, group: _Group) -> bool:
    """Whether it opens the claim or follows a whole clause, rather than a noun."""
    start, end = group.span
    return group.framed or bool(
        _ENDS_AS_CLAUSE.search(text, max(0, start - 6), start) or (group.bracketed and _NOTHING_MORE.match(text, end))
    )


def _whole_item(layout: Layout, place: int, span: Span, groups: list[_Group]) -> tuple[Span, bool] | None:
    """The row of a table, or the item that the citation heads, where that has sentences besides the citation's own."""
    text, (start, end) = layout.text, groups[0].span
    if span != layout.sentences[place] or len(groups) > 1:
        return None
    heads = _OPENS_ITEM.fullmatch(text, span[0], start) and _HEADS_ITEM.match(text, end)
    if not heads and "|" not in text[slice(*span)]:
        return None
    line = layout.line_around(place)
    ends = (match.end() for match in _STOP.finditer(text, *line))
    several = _says_something(plain(text[next(ends, line[1]) : line[1]].replace(text[start:end], "")))
    return (line, not several) if line != span else None


def _reach(layout: Layout, place: int, span: Span, own: str) -> tuple[Span, bool]:
    """Widen a segment to the sentences around it that belong to its citation. False if only the layout says they do."""
    sentence = layout.sentences[place]
    start, end = span
    previous = layout.free(place - 1) if start == sentence[0] else ""
    following = layout.free(place + 1) if end >= sentence[1] else ""
    written = normalize("NFC", layout.text[start:end])
    bare = not _says_something(own)
    if bare and previous and _says_something(plain(previous)):
        breaks = layout.line_breaks_before(place)
        if not _LOOKS_AHEAD.search(written) and (not breaks or _LOOKS_BACK.match(written)):
            return (layout.sentences[place - 1][0], end), not breaks
    if following and _SPEAKS_OF_PREVIOUS.match(following):
        return (start, layout.sentences[place + 1][1]), True
    announces = bool(_LOOKS_AHEAD.search(written))
    heads = bare or (_HEADING.match(written) and not _ENDS_AS_SENTENCE.search(own))
    # A list of sources that a blank line ends is no heading of what comes next.
    in_list = place - 1 in layout.citing and layout.line_breaks_before(place) == 1 and written.startswith("- ")
    listed = bare and "**" not in written and (in_list or written.startswith(("참조", "출처")))
    heads = heads and not (listed and following and layout.line_breaks_before(place + 1) > 1)
    block = layout.block_after(place) if announces or heads else None
    if following and block and _says_something(plain(layout.text[slice(*block)])):
        return (start, block[1]), announces and block == layout.sentences[place + 1]
    if previous and bare and (_ENDS_AS_SENTENCE.search(previous) or read_quantities(previous)):
        return (layout.sentences[place - 1][0], end), False
    if previous and _CONTINUES_PREVIOUS.match(own) and not layout.line_breaks_before(place):
        return (layout.sentences[place - 1][0], end), False
    return span, True


def _without(layout: Layout, span: Span, groups: Sequence[_Group]) -> str:
    text, kept, position = layout.text, [], span[0]
    for group in groups:
        kept.append(text[position : max(position, group.span[0])] + ("" if group.bracketed else " "))
        position = max(position, group.span[1])
    return plain(layout.unwrap(normalize("NFC", "".join(kept) + text[position : span[1]]))).lstrip(",:;. ")


def _says_something(statement: str) -> bool:
    return any(not _FILLER_WORD.fullmatch(word[0]) for word in _WORD.finditer(statement))


def _role(statement: str, sentence: str) -> Role:
    if reports_another(sentence):
        return Role.ARGUMENT
    if _DISCLAIMS.search(statement) or _AGREES.search(statement):
        return Role.DISCLAIMER
    if _NARRATES.search(_REPORTS_LAW.sub("", statement)):
        return Role.FACTS
    return Role.LAW
