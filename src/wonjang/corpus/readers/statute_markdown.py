"""Cuts a law in legalize-kr's Markdown into its pieces. It works on bytes: the full history is gigabytes."""

import re

import msgspec

from wonjang.corpus.articles import UNNUMBERED
from wonjang.corpus.readers.front_matter import FrontMatter, read_yaml
from wonjang.corpus.texts import StatuteText
from wonjang.errors import DocumentError
from wonjang.law.refs import Numbered, Part
from wonjang.law.statutes import Annex, Version

ANNEX_LIST = "\n첨부파일:".encode()
_ADDENDA = "\n## 부칙\n".encode()
_ARTICLE = b"\n##### "
_ARTICLE_NUMBER = re.compile(r"제(\d{1,5})조(?:의(\d{1,3}))?".encode())
# The line that opens one act's 부칙. A sentence that amends an earlier 부칙 also starts with the word.
_ADDENDUM = re.compile(r"\n(?=부 *칙 *(?:\([^\n]*\))? *(?:<[^\n]*>)? *\n)".encode())
_HEADING = re.compile(r"^#{1,4} (제\d[^<\n]*)", re.MULTILINE)
_TITLE_LINE = re.compile(rb"^#.*", re.MULTILINE)
# All that is left of a repealed law: "…은 이를 폐지한다."
_REPEAL = re.compile(r"(?:폐지(?:한다|함)|효력이 소멸한다)\.?\s*$")
ANNEX_PARTS = {"별표": Part.ANNEX, "서식": Part.FORM, "별지": Part.FORM}


def read_statute(front: FrontMatter, annexes: bytes, body: bytes) -> StatuteText:
    main, _, addenda = body.partition(_ADDENDA)
    articles, headings = _cut_articles(main)
    if not articles and not addenda:
        raise DocumentError("조문이 하나도 없습니다.")
    promulgated = front.day("공포일자")
    if promulgated is None:
        raise DocumentError("머리말의 공포일자가 없거나 날짜가 아닙니다.")
    is_stub = len(articles) == 1 and articles[0][0] == UNNUMBERED
    version = Version(
        law_id=front.required("법령ID").zfill(6),
        serial=front.required("법령MST"),
        name=front.required("제목").replace("·", "ㆍ"),
        kind=front.text("법령구분"),
        act_number=front.text("공포번호").lstrip("0"),
        promulgated=promulgated,
        effective=front.day("시행일자") or promulgated,
        repeals=is_stub and _REPEAL.search(articles[0][1].decode()) is not None,
    )
    pieces = (piece.strip() for piece in _ADDENDUM.split(addenda))
    return StatuteText(version, tuple(articles), tuple(filter(None, pieces)), tuple(headings), annexes)


def _cut_articles(main: bytes) -> tuple[list[tuple[Numbered, bytes]], list[tuple[int, str]]]:
    opening, *blocks = main.split(_ARTICLE)
    articles: list[tuple[Numbered, bytes]] = []
    headings = [(0, heading.strip()) for heading in _HEADING.findall(opening.decode())]
    if preamble := _TITLE_LINE.sub(b"", opening).strip():
        articles.append((UNNUMBERED, preamble))
        headings = [(1, heading) for _, heading in headings]
    for block in blocks:
        text, _, below = block.partition(b"\n#")
        if number := _ARTICLE_NUMBER.match(text):
            articles.append((Numbered(int(number[1]), int(number[2] or 0)), text.rstrip()))
        if below:
            headings += [(len(articles), heading.strip()) for heading in _HEADING.findall(f"#{below.decode()}")]
    return articles, headings


def read_annexes(block: str) -> tuple[Annex, ...]:
    if block.startswith("["):
        return msgspec.json.decode(block, type=tuple[Annex, ...])
    listed = read_yaml(block, "첨부파일") if block else None
    return tuple(
        Annex(
            ANNEX_PARTS[entry["별표구분"]],
            Numbered(int(entry["별표번호"]), int(entry.get("별표가지번호") or 0)),
            entry.get("제목", ""),
            entry.get("PDF링크") or entry.get("파일링크", ""),
        )
        for entry in (listed if isinstance(listed, list) else ())
        if isinstance(entry, dict) and entry.get("별표구분") in ANNEX_PARTS and entry.get("별표번호", "").isdecimal()
    )
