"""Reads one printed article into its 항, 호 and 목, from legalize-kr's Markdown or from plain text."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date

from wonjang.law.refs import WHOLE, Numbered, Pinpoint
from wonjang.law.statutes import Article, Clause, Omission, circled

UNNUMBERED = Numbered(0)
SUBITEMS = (
    "가나다라마바사아자차카타파하거너더러머버서어저처커터퍼허고노도로모보소오조초코토포호구누두루무부수우주추쿠투푸후"
)
PICTURE = "[그림]"
UNPLACED = "[어느 호의 것인지 알 수 없는 목]"
_PARAGRAPHS = {circled(number): number for number in range(1, 51)}

# 제3조의2, unless a particle makes it the start of a sentence (제3조의 규정은).
_NUMBER = re.compile(r"\s*제\s*(?P<number>\d{1,5})\s*조(?:\s*의\s*(?P<branch>\d{1,3}))?(?![가-힣\d])[ \t]*")
# (목적) or 【목적】. A title may hold brackets of its own, two deep.
_TITLE = re.compile(r"\(((?:[^()\n]|\((?:[^()\n]|\([^()\n]*\))*\))*)\)|【([^】\n]*)】|\[([^]\n]*)\]")
_DATE = r"(\d{4}) ?[.ㆍ·] ?(\d{1,2}) ?[.ㆍ·] ?(\d{1,2})"
_NOTE_DATE = re.compile(_DATE)
# An editor's note: <개정 2013.8.13>, the bare <2020.4.7> after 삭제, [본조신설 2020. 7. 31.].
_NOTE = re.compile(
    rf" ?(?:<(?:(?:개정|신설|삭제|전문개정) ?)?{_DATE}[^<>\n]*>|\[(?:본조|전문|제목)[가-힣 ]+{_DATE}[^]\n]*\])"
)
# A table or formula is an <img>. Where the source also drew it in characters, they lie between the tags.
_EMPTY_IMAGE = re.compile(r"<img [^>]*>(?:\s*</img>|(?!(?:[^<]|<(?!/?img))*</img>))")
_IMAGE_TAG = re.compile(r"</?img[^>]*>")
# The label that opens a line. Markdown sets it apart (**①**, 1\.); plain text does not.
_MARKED_LABEL = re.compile(
    r"\*\*(?:(?P<circled>[①-⑳㉑-㉟㊱-㊿])|<(?P<angled>\d{1,3})>) ?\*\* *(?:[①-⑳㉑-㉟㊱-㊿]|<\d{1,3}>)?"
    r"|(?P<item>\d{1,3})(?:의(?P<branch>\d{1,3}))?\\\.|(?P<subitem>[가-힣](?:의\d)?)\\\."
)
_PLAIN_LABEL = re.compile(
    r"(?P<circled>[①-⑳㉑-㉟㊱-㊿])|<(?P<angled>\d{1,3})>"
    rf"|(?P<item>\d{{1,3}})(?:의(?P<branch>\d{{1,3}}))?\.(?!\d)|(?P<subitem>[{SUBITEMS}])\."
)
# A 항 that old texts run on after the end of the one before.
_RUN_ON_PARAGRAPH = re.compile(r"(?<=[.>\]]|(?<=삭)제|(?<=생)략) *(?=[②-⑳㉑-㉟㊱-㊿](?!항))")
# What follows an article's words: a heading below 관, set in bold, or an editor's note on staged dates.
_NOT_THE_ARTICLE = re.compile(r"\n\*\*제\d+[항목속] [^\n]*\*\*\s*$|\n\s*\[시행일[]: ][\s\S]*")
_QUOTED = re.compile(r'"[^"]*"')
_DELETED = re.compile(r"\(?삭 ?제\)?\.?|<삭 ?제>")
# 다음 각 목, as against 제2호 각 목, which points elsewhere.
ANNOUNCES_SUBITEMS = re.compile(r"다음 ?각 ?목")
_ANNOUNCES_ITEMS = re.compile(r"다음 ?각 ?호")

_Part = tuple[Pinpoint, list[str]]


def parse_article(printed: str) -> Article:
    """Text that does not open with 제N조 becomes an article numbered 0."""
    printed = unicodedata.normalize("NFC", printed)  # the source has some hanja in their compatibility forms
    if "**제" in printed or "[시행일" in printed:
        printed = _NOT_THE_ARTICLE.sub("", printed)
    number, title, body = _split_heading(printed)
    body = _without_title(body.replace("ⓛ", "①"), title)
    if "<img" in body:
        body = _IMAGE_TAG.sub("", _EMPTY_IMAGE.sub(PICTURE, body))
    parts = _rehome_subitems(_split_clauses(body))
    clauses = tuple(_clause(pinpoint, lines) for pinpoint, lines in parts)
    deleted = len(clauses) == 1 and clauses[0].deleted and clauses[0].pinpoint == WHOLE
    return Article(number, _NOTE.sub("", title).strip(), clauses, deleted, _note_dates(printed), _omissions(clauses))


def _split_heading(printed: str) -> tuple[Numbered, str, str]:
    heading = _NUMBER.match(printed)
    if not heading:
        return UNNUMBERED, "", printed
    number = Numbered(int(heading["number"]), int(heading["branch"] or 0))
    rest = printed[heading.end() :]
    line, blank, body = rest.partition("\n\n")
    title = _TITLE.match(rest)
    if title:
        return number, title[1] or title[2] or title[3] or "", rest[title.end() :]
    if blank and line.startswith("(") and line.endswith(")"):  # a title whose own brackets do not balance
        return number, line[1:-1], body
    return number, "", rest


def _without_title(body: str, title: str) -> str:
    """Where a title holds brackets, the source repeats it, or its end, before the text."""
    if ")" not in title:
        return body
    return body.lstrip().removeprefix(f"[{title}]").removeprefix(f"{title.partition(')')[2]})")


def _lines(body: str) -> Iterator[str]:
    for line in body.split("\n"):
        if line := line.strip():
            if line[0] in _PARAGRAPHS or "②" in line:
                yield from _RUN_ON_PARAGRAPH.split(line)
            else:
                yield line


def _split_clauses(body: str) -> list[_Part]:
    parts: list[_Part] = [(WHOLE, [])]
    marks_items = "\\. " in body
    for line in _lines(body):
        here = parts[-1][0]
        label = _MARKED_LABEL.match(line)
        if label and label["item"] and line[label.end() :].lstrip()[:1].isdigit() and _is_decimal(here, label):
            parts[-1][1].append(f"{label['item']}.{line[label.end() :].lstrip()}")
            continue
        if not label and (label := _PLAIN_LABEL.match(line)):
            in_a_table = marks_items and (label["item"] or label["subitem"])
            if in_a_table or not _comes_next(here, _place(here, label)):
                label = None
        if label:
            parts.append((_place(here, label), [line[label.end() :].lstrip()]))
        else:
            parts[-1][1].append(line)
    return parts if parts[0][1] or len(parts) == 1 else parts[1:]


def _is_decimal(here: Pinpoint, label: re.Match[str]) -> bool:
    """The source takes a line that opens with 0.5 for a 호. A real one never goes back."""
    return Numbered(int(label["item"]), int(label["branch"] or 0)) <= (here.item or UNNUMBERED)


def _place(here: Pinpoint, label: re.Match[str]) -> Pinpoint:
    if label["subitem"]:
        return Pinpoint(here.paragraph, here.item, label["subitem"])
    if label["item"]:
        return Pinpoint(here.paragraph, Numbered(int(label["item"]), int(label["branch"] or 0)))
    return Pinpoint(_PARAGRAPHS[label["circled"]] if label["circled"] else int(label["angled"]))


def _comes_next(here: Pinpoint, place: Pinpoint) -> bool:
    """Plain text has no markup, so a label counts only where the numbering expects it."""
    if place.subitem:
        expected = SUBITEMS.find(here.subitem[0]) + 1 if here.subitem else 0
        return here.item is not None and SUBITEMS.find(place.subitem) == expected
    if place.item:
        last = here.item or UNNUMBERED
        return last < place.item and place.item.number <= last.number + 1
    # A 부칙 leaves out the 항 that concern other laws, so numbers may jump.
    return (place.paragraph or 0) > (here.paragraph or 0)


def _rehome_subitems(parts: list[_Part]) -> list[_Part]:
    """The source sometimes lists 목 after the last 호 of a 항. Each such run goes to the 호 that announces it."""
    runs: list[list[_Part]] = []
    for part in parts:
        if not (runs and part[0].subitem and part[0].subitem != SUBITEMS[0]):
            runs.append([])
        runs[-1].append(part)
    homed: list[list[_Part]] = []
    waiting: list[list[_Part]] = []
    for run in runs:
        pinpoint, lines = run[0]
        if not pinpoint.subitem:
            homed.append(run)
            if not pinpoint.item:
                waiting = []
            elif ANNOUNCES_SUBITEMS.search(lines[0]):
                waiting.append(run)
            continue
        is_stray = run is runs[-1] or _only_subitems_follow(runs, run)
        owner = waiting[0] if waiting and is_stray else homed[-1] if homed else None
        if owner is None:
            homed.append(run)
            continue
        waiting = [each for each in waiting if each is not owner]
        owner += [(Pinpoint(pinpoint.paragraph, owner[0][0].item, place.subitem), text) for place, text in run]
    return [part for run in homed for part in run]


def _only_subitems_follow(runs: list[list[_Part]], run: list[_Part]) -> bool:
    later = (each[0][0] for each in runs[runs.index(run) + 1 :])
    return not any(place.item and not place.subitem for place in later if place.paragraph == run[0][0].paragraph)


def _clause(pinpoint: Pinpoint, lines: list[str]) -> Clause:
    text = "\n".join(lines)
    if "<" in text or "[" in text:
        text = _NOTE.sub("", text).strip()
    return Clause(pinpoint, text, len(text) < 8 and _DELETED.fullmatch(text) is not None)


def _note_dates(printed: str) -> tuple[date, ...]:
    days = set()
    for note in _NOTE.finditer(printed):
        for year, month, day in _NOTE_DATE.findall(note[0]):
            try:
                days.add(date(int(year), int(month), int(day)))
            except ValueError:
                continue  # a misprint names no act
    return tuple(sorted(days))


def _omissions(clauses: tuple[Clause, ...]) -> tuple[Omission, ...]:
    found = []
    for clause, following in zip(clauses, (*clauses[1:], None), strict=True):
        place, text = clause.pinpoint, clause.text
        if PICTURE in text:
            found.append(Omission(place, "표나 산식이 그림으로만 실려 있어 그 내용은 자료에 없습니다."))
        elif UNPLACED in text:
            items = (each.pinpoint for each in clauses if place.contains(each.pinpoint) and not each.pinpoint.subitem)
            found += (Omission(item, "자료에는 목이 어느 호의 것인지 표시되어 있지 않습니다.") for item in items)
        elif not text and following is None:
            found.append(Omission(place, "본문이 자료에 빠져 있습니다."))
        elif "다음" in text and "\n" not in text and not (following and place.contains(following.pinpoint)):
            text = _QUOTED.sub("", text)
            if place.item and not place.subitem and ANNOUNCES_SUBITEMS.search(text):
                found.append(Omission(place, "'다음 각 목'이라고 되어 있으나 그 목이 자료에 빠져 있습니다."))
            elif not place.item and _ANNOUNCES_ITEMS.search(text):
                found.append(Omission(place, "'다음 각 호'라고 되어 있으나 그 호가 자료에 빠져 있습니다."))
    return tuple(found)
