"""Reads a law out of a reply. Each article is printed as legalize-kr prints it, so that an unchanged one is stored once."""

import html
import re
from collections.abc import Iterator

import msgspec

from wonjang.corpus.articles import ANNOUNCES_SUBITEMS, SUBITEMS, UNNUMBERED, UNPLACED
from wonjang.corpus.lawgokr.notes import ruling_notes
from wonjang.corpus.lawgokr.replies import Node
from wonjang.corpus.links import SITE
from wonjang.corpus.official import Remarks, official_serial
from wonjang.corpus.readers.statute_markdown import ANNEX_PARTS
from wonjang.corpus.schema import article_key
from wonjang.corpus.texts import StatuteText
from wonjang.errors import DocumentError
from wonjang.law.refs import Numbered, Part
from wonjang.law.statutes import Annex, Version

_HEADING = re.compile(r"^제\d+[편장절관][^<\n]*", re.MULTILINE)
_ARTICLE_NUMBER = re.compile(r"제 ?\d+ ?조(?: ?의 ?\d+)? *")
_TITLE = re.compile(r"\((?:[^()\n]|\([^()\n]*\))*\)")
_PARAGRAPH = re.compile(r"([①-⑳㉑-㉟㊱-㊿]|<\d{1,3}>)\s*")
_ITEM = re.compile(r"(\d{1,3}(?:의\d{1,3})?) ?\.\s*")
_SUBITEM = re.compile(r"([가-힣](?:의\d)?) ?\.\s*")
_SPACES = re.compile(r"[ \t]+")


def read_law(reply: Node, *, consolidated: bool | None = None) -> StatuteText:
    """Where it is not known how the reply was asked for, a field that only a consolidated text has tells."""
    about, units = reply.node("기본정보"), reply.node("조문").nodes("조문단위")
    if consolidated is None:
        consolidated = any("조문제개정유형" in unit for unit in units)
    promulgated, number = about.required_day("공포일자"), about.number("공포번호")
    effective = about.day("시행일자") or promulgated
    version = Version(
        law_id=about.number("법령ID").zfill(6),
        serial=official_serial(promulgated, number, effective if consolidated else None),
        name=official_name(about.required("법령명_한글")),
        kind=about.text("법종구분"),
        act_number=number.lstrip("0"),
        promulgated=promulgated,
        effective=effective,
        repeals=is_repeal(about.text("제개정구분")),
    )
    articles, headings, rulings = _read_units(units)
    addenda = tuple(
        "\n\n".join(each.lines("부칙내용")).strip().encode() for each in reply.node("부칙").nodes("부칙단위")
    )
    # Taken for the whole law, an excerpt would deny every other article.
    if len(articles) < 2 and not addenda and not version.repeals:
        raise DocumentError(f"{version.name}의 전문이 아닙니다. 조문이 없거나 일부만 들어 있습니다.")
    remarks = Remarks(about.text("조문시행일자문자열"), tuple(rulings))
    short_name = official_name(about.text("법령명약칭"))
    return StatuteText(version, tuple(articles), addenda, tuple(headings), read_annexes(reply), remarks, short_name)


def official_name(written: str) -> str:
    return " ".join(written.replace("·", "ㆍ").split())


def is_repeal(change: str) -> bool:
    """폐지, 타법폐지 or 일괄폐지. A law that is 폐지제정 lives on."""
    return change.endswith("폐지")


def read_annexes(reply: Node) -> bytes:
    """A blank form has nothing to cite, so only a 별표 keeps its text."""
    annexes = [
        Annex(
            part,
            Numbered(unit.count("별표번호"), unit.count("별표가지번호")),
            html.unescape(unit.text("별표제목")),
            _download(unit.text("별표서식PDF파일링크") or unit.text("별표서식파일링크")),
            "\n".join(unit.lines("별표내용")) if part is Part.ANNEX else "",
        )
        for unit in reply.node("별표").nodes("별표단위")
        if (part := ANNEX_PARTS.get(unit.text("별표구분")))
    ]
    return msgspec.json.encode(annexes) if annexes else b""


def _download(link: str) -> str:
    """Only the file's number is kept, since a link in a reply can carry the key."""
    file = re.search(r"flSeq=\d+", link)
    return f"{SITE}/LSW/flDownload.do?{file[0]}" if file else ""


def _read_units(units: list[Node]) -> tuple[list[tuple[Numbered, bytes]], list[tuple[int, str]], list[tuple[int, str]]]:
    """A heading comes as a unit too, under the number of a neighbouring article. So do the words before 제1조."""
    first = next((at for at, unit in enumerate(units) if unit.text("조문여부") == "조문"), len(units))
    opening = [text for unit in units[:first] if not _HEADING.match(text := unit.text("조문내용"))]
    articles = [(UNNUMBERED, "\n\n".join(opening).encode())] if any(opening) else []
    headings: list[tuple[int, str]] = []
    rulings: list[tuple[int, str]] = []
    for unit in units:
        if unit.text("조문여부") == "조문":
            number = Numbered(unit.count("조문번호"), unit.count("조문가지번호"))
            articles.append((number, _SPACES.sub(" ", _article(unit, number)).replace("\0", "  ").encode()))
            rulings += ((article_key(number), note) for note in ruling_notes(unit.text("조문참고자료")))
        else:
            headings += ((len(articles), heading.strip()) for heading in _HEADING.findall(unit.text("조문내용")))
    return articles, headings, rulings


def _article(unit: Node, number: Numbered) -> str:
    """A NUL stands for one step of indentation, until runs of spaces have been collapsed."""
    title, words = unit.text("조문제목"), unit.text("조문내용")
    if heading := _ARTICLE_NUMBER.match(words):
        words = words[heading.end() :]
        if title and words.startswith(f"({title})"):
            words = words[len(title) + 2 :]
        elif printed := _TITLE.match(words):
            title, words = title or printed[0][1:-1], words[printed.end() :]
    blocks = [f"{number.spell('조')} ({title})" if title else number.spell("조"), words.strip()]
    for paragraph in unit.nodes("항"):
        label, text = _labelled(_PARAGRAPH, paragraph.text("항번호"), paragraph.text("항내용"))
        items, unplaced = _with_subitems(paragraph)
        blocks += [f"**{label}** {text}" if label else text, unplaced, "\n".join(items)]
    return "\n\n".join(filter(None, blocks))


def _with_subitems(paragraph: Node) -> tuple[list[str], str]:
    """목 can stand beside the 호 and not under them. Where it is unclear whose they are, they go under no label."""
    items = paragraph.nodes("호")
    owned = [item.nodes("목") for item in items]
    runs: list[list[Node]] = []
    for subitem in paragraph.nodes("목"):
        if not runs or subitem.text("목번호").rstrip(". ") == SUBITEMS[0]:
            runs.append([])
        runs[-1].append(subitem)
    waiting = [
        own
        for item, own in zip(items, owned, strict=True)
        if not own and ANNOUNCES_SUBITEMS.search(item.text("호내용"))
    ]
    if not items:
        return [line for run in runs for line in _subitems(run)], ""
    if len(waiting) == len(runs):
        for own, run in zip(waiting, runs, strict=True):
            own += run
        runs = []
    lines = [line for item, own in zip(items, owned, strict=True) for line in (_item(item), *_subitems(own))]
    strays = " ".join(each.text("목내용").replace("\n", " ") for run in runs for each in run)
    return lines, strays and f"{UNPLACED} {strays}"


def _item(item: Node) -> str:
    label, text = _labelled(_ITEM, item.text("호번호"), item.text("호내용"))
    if (branch := item.count("호가지번호")) and "의" not in label:
        label = f"{label}의{branch}"
    return f"\0{label}\\. {text}" if label else text


def _subitems(subitems: list[Node]) -> Iterator[str]:
    for subitem in subitems:
        label, text = _labelled(_SUBITEM, subitem.text("목번호"), subitem.text("목내용"))
        yield f"\0\0{label}\\. {text}" if label else text


def _labelled(pattern: re.Pattern[str], number: str, text: str) -> tuple[str, str]:
    """The label that the text itself opens with is the surer one."""
    if label := pattern.match(text):
        return label[1], text[label.end() :]
    label = pattern.match(f"{number}.") or pattern.match(f"<{number.rstrip('.')}>")
    return label[1] if label else "", text
