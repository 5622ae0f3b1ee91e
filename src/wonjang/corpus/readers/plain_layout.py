"""Cuts the plain text of a law or of an office's rules into its opening, articles, headings and 부칙."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from wonjang.corpus.articles import SUBITEMS
from wonjang.corpus.rulebooks_standing import STAGED
from wonjang.documents.wrapping import Joiner
from wonjang.law.refs import Numbered

WRAPPED_SHARE = 0.25  # of the long lines, that stop in the middle of a sentence
SHORTEST_WRAPPED_LINE = 25

_MARKDOWN = re.compile(r"^[ \t]*(?:#{1,6} |[-*] (?=[①-⑳제\d]))|\*\*|(?<=[\d가-힣])\\(?=\.)", re.MULTILINE)
_INVISIBLE = re.compile(r"[\u200b\u2060\ufeff\xad]|\x1b\[[\d;]*m")
_BULLET = re.compile(r"^[ \t]*[○●◎◇◆□■▶▷•] ?(?=제 ?\d+ ?조)", re.MULTILINE)
# An article's heading that runs on after the end of a sentence.
_BURIED = re.compile(r"다\. ?제(\d{1,4})조 ?[(【]")
# The foot of one page of law.go.kr's PDF and the head of the next, as they come out when it is copied.
_PAGE_TURN = re.compile(r"법제처 +\d+ +국가법령정보센터\s*\n[^\n]*")
# 제3조(목적), 제3조 삭제, or an untitled 제10조 모든 국민은. What follows a mere reference rules it out.
_ARTICLE = re.compile(
    r"제 ?(?P<number>\d{1,4}) ?조(?: ?의 ?(?P<branch>\d{1,3}))?"
    r"(?: ?(?P<title>\((?:[^()]|\([^()]*\))*\)|【[^】]*】|\[[^\]]*\])(?!(?:[의에를을와과은는]|부터|까지|에서)[ ,]|[,ㆍ])"
    r"|$|(?= ?(?:①|<?삭 ?제))|(?= (?!제\d|(?:및|또는|내지|중|단서|본문|각 호|전단|후단)[ 의에]|[(<])))"
)
_HEADING = re.compile(r"제 ?\d+ ?[편장절관](?:의\d+)?(?: (?!제\d|및 |또는 )[^.]{1,50}?)?(?P<note> ?<[^>]*>)?")
_ADDENDUM = re.compile(r"[<\[(]?부 ?칙[>\])]? ?(?P<rest>(?:[<(\[].*[>)\]])?)")
_ANNEX = re.compile(r"■|[\[<【(] ?(?:별 ?[표지첨]|서 ?식)[^\]>】)]{0,20}[\]>】)](?![가-힣])")
_OPENS_A_LINE = re.compile(
    rf"[①-⑳㉑-㉟㊱-㊿](?!항)|<\d+>|\d{{1,3}}(?:의\d+)?\. (?!\d+\.)|[{SUBITEMS}]\. |\d+\) |\[[가-힣]"
)
_FINISHED = re.compile(r"(?:[.>\]]|삭 ?제|생략)$")
_EDITORS_NOTE = re.compile(r"\[(?:종전|제\d+조(?:의\d+)?에서 이동|본조|전문개정|제목개정)[^\]]*\]")
# What a table of contents has after a title.
_LEADER = re.compile(r"[\s\d.·…ㆍ-]*")


class Layout(Struct, frozen=True):
    """`repeated` is the first number that two articles bear. Only the first of them is kept."""

    opening: tuple[str, ...]
    articles: tuple[tuple[Numbered, str], ...]
    headings: tuple[tuple[int, str], ...]
    addenda: tuple[str, ...]
    repeated: Numbered | None

    @property
    def buried(self) -> Numbered | None:
        """An article that does not open a line, and so was taken for part of the one before."""
        numbers = {number for number, _ in self.articles}
        inside = (Numbered(int(number)) for _, printed in self.articles for number in _BURIED.findall(printed))
        return next((number for number in inside if number not in numbers), None)


def cut_rulebook(text: str) -> Layout:
    text = _PAGE_TURN.sub("", _BULLET.sub("", _MARKDOWN.sub("", _INVISIBLE.sub("", text))))
    lines = [" ".join(words) for line in text.split("\n") if (words := line.split())]
    first = _first_article(lines)
    opening, rest = lines[:first], lines[first:]
    if _is_wrapped(rest):
        rest = list(_unwrap(rest, Joiner(text)))
    end = next((at for at, line in enumerate(rest) if _ANNEX.match(line) or _ADDENDUM.fullmatch(line)), len(rest))
    above = len(opening)
    while above and _HEADING.fullmatch(opening[above - 1]):
        above -= 1
    articles, headings, repeated = _cut_articles([*opening[above:], *rest[:end]])
    return Layout(tuple(opening[:above]), tuple(articles.items()), tuple(headings), _cut_addenda(rest[end:]), repeated)


def _first_article(lines: Sequence[str]) -> int:
    """The first that has a text, and so is no entry in a table of contents."""
    for at, line in enumerate(lines):
        if article := _ARTICLE.match(line):
            after, following = line[article.end() :], lines[at + 1] if at + 1 < len(lines) else ""
            if not _LEADER.fullmatch(after) or not (after or _is_division(following)):
                return at
    return len(lines)


def _is_division(line: str) -> bool:
    return bool(_ARTICLE.match(line) or _HEADING.fullmatch(line) or _ADDENDUM.fullmatch(line) or _ANNEX.match(line))


def _is_wrapped(lines: Sequence[str]) -> bool:
    following = [after for line, after in pairwise(lines) if len(line) >= SHORTEST_WRAPPED_LINE]
    broken = sum(not (_is_division(line) or _OPENS_A_LINE.match(line)) for line in following)
    return broken > WRAPPED_SHARE * len(following)


def _unwrap(lines: Sequence[str], joiner: Joiner) -> Iterator[str]:
    paragraph: list[str] = []
    for line in lines:
        if paragraph and not _continues(paragraph[-1], line):
            yield joiner.join(paragraph)
            paragraph = []
        paragraph.append(line)
    yield joiner.join(paragraph)


def _continues(before: str, line: str) -> bool:
    if _HEADING.fullmatch(before) or _ADDENDUM.fullmatch(before):
        return False
    unfinished = len(before) >= SHORTEST_WRAPPED_LINE and not _FINISHED.search(before)
    if article := _ARTICLE.match(line):
        return unfinished and not article["title"] and "삭제" not in line[: article.end() + 4]
    if line.startswith("다. ") and unfinished:  # the end of 한다., unless the 목 before it was 나
        return before.endswith(("한", "된", "있", "없", "본", "같", "는"))
    return not (_is_division(line) or _OPENS_A_LINE.match(line))


def _cut_articles(lines: Sequence[str]) -> tuple[dict[Numbered, str], list[tuple[int, str]], Numbered | None]:
    articles: dict[Numbered, list[str]] = {}
    headings: list[tuple[int, str]] = []
    repeated = None
    current: list[str] = []
    for line in lines:
        if article := _ARTICLE.match(line):
            number, current = Numbered(int(article["number"]), int(article["branch"] or 0)), [line]
            # law.go.kr prints an article a second time with the words that it will have from a later day.
            if articles.setdefault(number, current) is not current:
                repeated = repeated or number
        elif heading := _HEADING.fullmatch(line):
            headings.append((len(articles), line.removesuffix(heading["note"] or "")))
        elif not _EDITORS_NOTE.fullmatch(line):
            current.append(line.replace("[시행일", STAGED))
    return {number: "\n".join(printed) for number, printed in articles.items()}, headings, repeated


def _cut_addenda(lines: Sequence[str]) -> tuple[str, ...]:
    addenda: list[list[str]] = []
    current: list[str] = []
    for line in lines:
        if addendum := _ADDENDUM.fullmatch(line):
            addenda.append(current := [f"부칙 {addendum['rest']}".strip()])
        elif _ANNEX.match(line):
            current = []
        else:
            current.append(line)
    return tuple("\n".join(printed) for printed in addenda)
