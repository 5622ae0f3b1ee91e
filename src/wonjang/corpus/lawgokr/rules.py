"""Reads a 행정규칙 (고시, 훈령, 예규) out of a reply. Its body is plain text, and may be only an attachment."""

import re

from wonjang.corpus.articles import SUBITEMS, UNNUMBERED
from wonjang.corpus.lawgokr.replies import Node
from wonjang.corpus.lawgokr.statutes import is_repeal, official_name, read_annexes
from wonjang.corpus.official import RULE, Remarks, official_serial
from wonjang.corpus.readers.plain_layout import cut_rulebook
from wonjang.corpus.texts import StatuteText
from wonjang.law.statutes import Version

# In JSON an article can come as one line. The reader of articles takes only a label that the numbering expects.
_BEFORE_LABEL = re.compile(rf"(?<!\d\.) (?=[②-⑳](?!항)|\d\d?(?:의\d)?\. (?!\d+\.)|[{SUBITEMS[:14]}]\. )")
_BY_CHAPTER = re.compile(r"^제\d+-\d+조", re.MULTILINE)


def read_rule(reply: Node) -> StatuteText:
    about = reply.node("행정규칙기본정보")
    issued, number = about.required_day("발령일자"), about.text("발령번호")
    effective = about.day("시행일자") or issued
    version = Version(
        law_id=f"{RULE}{about.number('행정규칙ID')}",
        serial=official_serial(issued, about.number("행정규칙일련번호"), effective),
        name=official_name(about.required("행정규칙명")),
        kind=f"{about.text('소관부처명')} {about.text('행정규칙종류')}".strip(),
        act_number=number.lstrip("0"),
        promulgated=issued,
        effective=effective,
        repeals=is_repeal(about.text("제개정구분명")),
    )
    pieces = (piece.text() for piece in reply.nodes("조문내용"))
    body = "\n".join(piece if "\n" in piece else _BEFORE_LABEL.sub("\n", piece) for piece in pieces)
    layout = cut_rulebook(body)
    # Articles that cannot all be told apart are not told apart at all: a missed one would be called absent.
    is_divided = layout.articles and not (layout.buried or layout.repeated or _BY_CHAPTER.search(body))
    articles = layout.articles if is_divided else ((UNNUMBERED, body),)
    return StatuteText(
        version,
        tuple((number, printed.encode()) for number, printed in articles),
        tuple(each.text().encode() for each in reply.node("부칙").nodes("부칙내용")),
        layout.headings if is_divided else (),
        read_annexes(reply),
        Remarks(),
    )
