"""The numbers of a citation: 조, 항, 호 and 목, 부칙 and 별표, and lists and ranges of them. No law is known here."""

import re

from msgspec import Struct
from msgspec.structs import replace

from wonjang.citations.events import read_events
from wonjang.citations.forms import Act, DatedEvent, VersionClaim
from wonjang.citations.remarks import read_remark
from wonjang.citations.versions import read_act
from wonjang.law.refs import Numbered, Part

_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳㉑㉒㉓㉔㉕㉖㉗㉘㉙㉚㉛㉜㉝㉞㉟"
_ROMAN = "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩ"
_SUBITEM = (
    "[가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허고노도로모보소오조초코토포호구누두루무부수우주추쿠투푸후]"
)
_JOIN = r"\s?(?:[,ㆍ~]|내지|및|또는|부터|과|와)\s?"
# 의2 is a branch unless a counter follows: 제766조의 3년, 제750조의 2가지 요건.
_COUNTER = (
    r"가지|년|개월|개|월|일(?!부|반|체)|주(?![택식민])|시간|분의|배(?![상당우])|명(?![의령예시])|인(?![지정용가도])|"
    r"회(?![사생계])|차(?![임량별])|할|세(?![액율금])|대(?![하한상통법항리])|단계|요[건소]|원(?![칙고심문])|[%만억천백]|퍼센트|[.,]\d|항|호"
)
_BRANCH = rf"""(?:(?:\s?의(?=\d{{1,3}}(?!\d|가지|년|개월|분의|[항호]))|(?:\s?의\s|(?<=조)-(?!\d+조))(?=\d{{1,3}}(?!\d|\s?(?:{_COUNTER}))))
    (?P<branch>\d{{1,3}}))?"""
# A unit that begins another word: 제2조정부, 3조 원, 제1항공대, 갑 제3호증, 제2호선.
_UNIT = r"""(?P<unit>조(?:(?<=\d{3}조)|(?![정합사직치건선립]))
        (?(ordinal)|(?!\s?원(?:[대을이의에은으도과가규어]|[^가-힣]|\Z)|\s?\d[\d,]*\s?[천백]?억|\s?\d교대))
    |항(?!공|소(?!정)|목|만[가-힣](?<![으을이은의])|구)|호(?!증|선|실|기|점|봉|차|\s?서식))"""
NUMBERS = rf"\d{{1,5}}(?:의\d{{1,3}}|-\d{{1,3}}(?=조))?(?:{_JOIN}(?:제\s?)?\d{{1,5}}(?:의\d{{1,3}})?){{0,30}}"
_LEVEL = re.compile(
    rf"""(?P<numbered>(?P<ordinal>제\s?)?(?P<numbers>{NUMBERS})\s?{_UNIT}{_BRANCH})
    |(?P<section>§§?\s?(?P<sections>\d{{1,5}}(?:(?:의|[~-])\d{{1,4}})?)(?!\d)조?)
    |(?P<circled>제?(?P<mark>[{_CIRCLED}{_ROMAN}])항?)
    |(?P<bracketed>제?\((?P<inside>\d\d?)\)(?:항|(?<=조\(\d\))))
    |(?P<lettered>제?\(?(?P<letters>{_SUBITEM}(?:\)?\.?{_JOIN}\(?{_SUBITEM}){{0,13}})(?:\)\s?|\.\s?)?(?:목|(?<=호\s.)항)(?![적록표격숨사재욕])(?:의\d)?
        (?:\s?\(?\d\d?\)(?:\s?[가-하]\))?)?)
    |(?P<annex>[\[<(]?별표\s?(?:제?(?P<annex_number>\d{{1,3}})(?!\d)호?(?:\s?의\s?(?P<annex_branch>\d\d?)(?![\d.]))?)?(?:\s?[\]>])?
        (?:(?<=\(별표\s\d)\)|(?<=\(별표\d)\))?(?:\s?\(제\d+조[^()]{{0,20}}관련\))?)
    |(?P<form>\[?별지\s?제?\s?(?P<form_number>\d{{1,3}})호?(?:의(?P<form_branch>\d\d?))?호?\]?\s?서식\]?)
    |(?P<addendum>부칙(?:\s?[(<〈\[](?P<act>[^()<>〈〉\[\]]{{1,120}})[)>〉\]])?)""",
    re.VERBOSE,
)
_ONE_NUMBER = re.compile(r"(?:제\s?)?(\d+)(?:[의-](\d+))?")
_ONE_LETTER = re.compile(rf"(?<![가-힣]){_SUBITEM}(?![가-힣])")
_SENTENCE_PART = re.compile(
    r"""(?:\s?의)?\s?(?:(?P<lead_in>각\s?[호목]\s?외의\s?부분)(?:\s?(?=본문|단서|[전후]단))?)?
    (?P<part>본문|단서|전단|후단|전문(?![가개])|후문|제\s?[1-4]\s?문(?![가-힣]{2}))?(?(lead_in)|(?(part)|(?!)))""",
    re.VERBOSE,
)
_EVERY_ITEM = re.compile(r"\s?각\s?([호목항])(?!\s?외)")
_DESCENT = re.compile(r"(?:\s?(?:의|중|비고))?\s?")
# Between items: a joining word, or the label of the next issue in a 참조조문 section.
_SEPARATOR = re.compile(
    r"""(?:\s?(?:까지|등|의\s규정|규정))?(?P<joint>(?:\s{0,2}(?:[,ㆍ/~;]|(?<=[조항호])-(?=제?\d+[조항호])|및|또는|내지는?|과|와|이나|나(?!\.)|부터|혹은|그리고)){1,2})\s{0,2}
    (?:(?<=/\s)(?:\[\d\d?\]\s?){1,4})?""",
    re.VERBOSE,
)
_BRANCH_RANGE_END = re.compile(rf"(?:의\s?)?(\d{{1,2}})(?![\d.)]|\s?(?:{_COUNTER}|조))")
_BEGINS_PROSE = re.compile(r"\s?(?:[가-힣]{2}|[이그본위]\s[가-힣])")
_MOST_CHAPTERS = 20  # above this, 제750-752조 can only be a range
_THROUGH = ("내지", "~", "부터")
ARTICLE, PARAGRAPH, ITEM, LETTER = range(4)
_DEPTHS = {"조": ARTICLE, "항": PARAGRAPH, "호": ITEM}


class Place(Struct):
    """One item of a list, while it is being read."""

    start: int
    end: int
    part: Part = Part.MAIN
    addendum_of: Act | None = None
    article: Numbered | None = None
    paragraph: int | None = None
    item: Numbered | None = None
    subitem: str | None = None
    depth: int = -1
    sentence_part: str | None = None
    title: str | None = None
    label: str | None = None
    version: VersionClaim | None = None
    events: tuple[DatedEvent, ...] = ()
    hyphenated: bool = False
    unreadable: bool = False

    def sibling(self, start: int, depth: int) -> "Place":
        """The next item of a list, which inherits the levels above its own."""
        place = Place(start, start, self.part, self.addendum_of, depth=depth - 1)
        if depth > ARTICLE and not (self.part is Part.ADDENDUM and self.article is None and depth == PARAGRAPH):
            place.article, place.hyphenated = self.article, self.hyphenated
        elif self.part in (Part.ANNEX, Part.FORM):
            place.part = Part.MAIN
        if depth > PARAGRAPH:
            place.paragraph = self.paragraph
        if depth > ITEM:
            place.item = self.item
        return place


def read_places(text: str, start: int, context: Place | None = None) -> list[Place]:
    """The list that begins at `start`. Levels that its first item omits come from `context`."""
    places: list[Place] = []
    current = context or Place(start, start)
    position, is_new = start, True
    while level := _LEVEL.match(text, position):
        if places and not _may_follow(text, level, current, is_new=is_new):
            break
        if level["addendum"] and places and not _is_specific(current):
            break
        current = _apply(level, current, places, is_new=is_new)
        position = _read_tail(text, current)
        descent = _DESCENT.match(text, position)
        if descent and (lower := _LEVEL.match(text, descent.end())) and _descends(lower, current):
            position, is_new = descent.end(), False
        elif separator := _SEPARATOR.match(text, position):
            position, is_new = separator.end(), True
            while current.sentence_part and (parts := read_sentence_part(text, position, current)):
                places.append(current := parts[0])
                after = _SEPARATOR.match(text, current.end)
                if not after:
                    return places
                position = after.end()
            if end := _branch_range_end(text, separator, current):
                places.append(end)
                break
        else:
            break
    return list(filter(_is_specific, places))


def _is_specific(place: Place) -> bool:
    """부칙 by itself is an ordinary word."""
    return bool(place.part is not Part.ADDENDUM or place.article or place.paragraph or place.addendum_of)


def read_sentence_part(text: str, start: int, whole: Place) -> list[Place]:
    """The 단서 of "본문 및 단서" or of "같은 항 단서", if that is what begins at `start`."""
    part = _SENTENCE_PART.match(text, start)
    if not part or not part["part"]:
        return []
    return [replace(whole, start=start, end=part.end(), sentence_part="".join(part["part"].split()), label=None)]


def _depth_of(level: re.Match[str]) -> int:
    if level["unit"]:
        return _DEPTHS[level["unit"]]
    return PARAGRAPH if level["circled"] or level["bracketed"] else LETTER if level["lettered"] else ARTICLE


def _descends(level: re.Match[str], current: Place) -> bool:
    """Whether the level goes on with no separator: a lower level, a 별표 of the article, or 제1항 제2항."""
    if level["annex"] or level["form"] or level["addendum"]:
        return level.string[level.start() - 1] != "\n"
    if level.string[level.start() - 1] == "\n" and (level["circled"] or _depth_of(level) <= current.depth):
        return False
    return _depth_of(level) > current.depth or bool(level["ordinal"])


def _may_follow(text: str, level: re.Match[str], current: Place, *, is_new: bool) -> bool:
    if level["circled"] and not level[0].endswith("항"):
        # In "제5조(목적) ① 이 법은" and "제5조, ② 피고는", the mark numbers the text that follows.
        if text[level.start() - 1] == " " and _BEGINS_PROSE.match(text, level.end()):
            return not (current.title or is_new) and text[level.end()] != " "
        return not is_new or current.paragraph is not None
    if level["lettered"]:
        return current.depth >= PARAGRAPH or current.part is Part.ANNEX or not is_new
    return not (level["annex"] and is_new and not level["annex_number"] and "[" not in level[0])


def _apply(level: re.Match[str], current: Place, places: list[Place], *, is_new: bool) -> Place:
    """Add one written level to the list. `제1, 2항` adds two items."""
    if level["addendum"] or level["annex"] or level["form"]:
        places.append(_part_opened_by(level))
        return places[-1]
    depth = _depth_of(level)
    for start, end, value in _values(level):
        if is_new or depth <= current.depth:
            current = current.sibling(start, depth)
            places.append(current)
        if isinstance(value, str):
            current.subitem = value
        elif depth == ARTICLE:
            current.article, current.hyphenated = value, bool(value.branch) and "-" in (level["numbers"] or "")
        elif depth == PARAGRAPH:
            current.paragraph = value.number
        else:
            current.item = value
        current.depth, current.end, is_new = depth, end, True
    current.end = level.end()
    current.unreadable = current.unreadable or level["branch"] == "0"
    return current


def _part_opened_by(level: re.Match[str]) -> Place:
    start, end = level.span()
    if level["addendum"]:
        return Place(start, end, Part.ADDENDUM, read_act(level["act"]) if level["act"] else None)
    number, branch = level["annex_number"] or level["form_number"], level["annex_branch"] or level["form_branch"]
    numbered = Numbered(int(number), int(branch or 0)) if number else None
    end = start + len(level[0].rstrip())
    start += level[0].startswith("(") and not level[0].endswith(")")
    return Place(start, end, Part.ANNEX if level["annex"] else Part.FORM, article=numbered, depth=ARTICLE)


def _values(level: re.Match[str]) -> list[tuple[int, int, Numbered | str]]:
    text = level.string
    if level["circled"]:
        mark = level["mark"]
        return [(*level.span(), Numbered(max(_CIRCLED.find(mark), _ROMAN.find(mark)) + 1))]
    if level["bracketed"]:
        return [(*level.span(), Numbered(int(level["inside"])))]
    found: list[tuple[int, int, Numbered | str]]
    if level["lettered"]:
        offset = level.start("letters")
        letters = re.sub("내지|또는|부터|과|와|및", lambda word: " " * len(word[0]), level["letters"])
        found = [(offset + one.start(), offset + one.end(), one[0]) for one in _ONE_LETTER.finditer(letters)]
    elif _is_range(level):
        ends = re.compile(r"\d+").finditer(text, *level.span("numbers" if level["numbers"] else "sections"))
        found = [(*one.span(), Numbered(int(one[0]))) for one in ends]
    else:
        numbers = list(_ONE_NUMBER.finditer(text, *level.span("numbers" if level["numbers"] else "sections")))
        found = [(*one.span(), Numbered(int(one[1]), int(one[2] or 0))) for one in numbers]
        if level["branch"]:
            found[-1] = (*numbers[-1].span(), Numbered(int(numbers[-1][1]), int(level["branch"])))
    found[0] = (level.start(), *found[0][1:])
    return found


def _is_range(level: re.Match[str]) -> bool:
    first, hyphen, last = (level["numbers"] or level["sections"]).partition("-")
    return level[0].startswith("§§") or (
        bool(hyphen) and first.isdecimal() and last.isdecimal() and _MOST_CHAPTERS < int(first) < int(last)
    )


def _read_tail(text: str, place: Place) -> int:
    """Take in 단서 and a title, and return where the next level or separator may begin."""
    position = place.end
    for _ in range(4):
        if part := _SENTENCE_PART.match(text, position):
            place.sentence_part = "".join(part["part"].split()) if part["part"] else "각 호 외의 부분"
            position = place.end = part.end()
        elif every := _EVERY_ITEM.match(text, position):
            position = place.end = every.end()
            if every[1] != "항":
                place.sentence_part = place.sentence_part or f"각 {every[1]}"
        elif place.part is Part.MAIN and (dated := read_events(text, position)):
            place.events += dated[0]
            position = place.end = dated[1]
        elif remark := read_remark(text, position):
            position = remark.end
            place.version = remark.version or place.version
            if remark.is_title and place.depth == ARTICLE and place.part is not Part.ANNEX:
                place.title, place.end = remark.caption, remark.end
            elif remark.caption:
                place.label, place.end = remark.caption, remark.end
            elif remark.version:
                place.end = remark.end
        else:
            break
    return position


def _branch_range_end(text: str, separator: re.Match[str], current: Place) -> Place | None:
    """The 5 of 제4조의2 내지 5."""
    if current.depth != ARTICLE or not (current.article and current.article.branch):
        return None
    if separator["joint"].strip() not in (*_THROUGH, ",", "ㆍ", "및") or _LEVEL.match(text, separator.end()):
        return None
    end = _BRANCH_RANGE_END.match(text, separator.end())
    if not end or int(end[1]) <= current.article.branch:
        return None
    place = current.sibling(end.start(), ARTICLE)
    place.article, place.end = Numbered(current.article.number, int(end[1])), end.end()
    return place
