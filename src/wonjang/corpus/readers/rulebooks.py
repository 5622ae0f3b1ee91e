"""Reads an office's own rules (정관, 취업규칙), and laws and 조례 saved from law.go.kr, out of ordinary documents."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import pairwise
from pathlib import PurePosixPath

from wonjang.citations.names import name_key
from wonjang.corpus.readers.plain_layout import Layout, cut_rulebook
from wonjang.corpus.rulebooks_standing import OWN, OWN_KIND, SAVED, UNDATED
from wonjang.corpus.texts import StatuteText
from wonjang.documents.reading import read_document
from wonjang.errors import DocumentError
from wonjang.law.statutes import Version

LONGEST_TITLE = 100
TITLE_LINES = 15

_DATE = r"(\d{4}) ?[.년-] ?(\d\d?) ?[.월-] ?(\d\d?)"
_DAY = re.compile(_DATE)
_START = re.compile(rf"{_DATE}[.일) ]*(?:부터|자로|에)? ?(?:이를 |개정 ?)?(?:시행|적용|효력)")
# What law.go.kr prints under a title: [시행 2026. 1. 2.] [법률 제21065호, 2025. 10. 1., 타법개정]
_STAMP = re.compile(
    r"\[시행 (?P<effective>[\d. ]+)\]\s*\[(?P<kind>[^\d\]]+?) ?제(?P<number>[\d-]+)호, ?(?P<promulgated>[\d. ]+),[^\]]*\]"
)
_RULE_NAME = re.compile(r"(?:정관|규칙|규정|조례|세칙|지침|내규|규약|협약|약관|요령|기준|회칙|학칙|강령|준칙)$")
_LAW_NAME = re.compile(r"(?:(?<!방)법|법률|시행령|법 ?시행규칙|법률 ?시행규칙)$")
_REMARK = re.compile(r"\((?!주\))[^()]*\)\s*$|[「」『』<>\[\]]")
_HISTORY_LINE = re.compile(r"제\s*정|개\s*정|시\s*행")


def read_rulebook(name: str, data: bytes) -> StatuteText | None:
    """None for a document that is not made of articles under a rule's title, such as a brief or a contract."""
    try:
        text = read_document(data, name).text
    except DocumentError as error:
        raise DocumentError(str(error).removeprefix(f"{name}: ")) from error
    layout = cut_rulebook(text)
    version = (_saved_version(layout) or _own_version(layout, name)) if layout.articles else None
    if version is None:
        return None
    if layout.repeated and version.law_id.startswith(OWN):
        raise DocumentError(
            f"같은 조 번호가 두 번 나옵니다({layout.repeated.spell('조')}). 조 번호를 바로잡거나, 규정마다 파일을 나누어 주세요."
        )
    if buried := layout.buried:
        raise DocumentError(
            f"{buried.spell('조')}의 첫머리가 앞 조문과 같은 줄에 붙어 있습니다. 그 앞에서 줄을 바꿔 주세요."
        )
    articles = tuple((number, printed.encode()) for number, printed in layout.articles)
    return StatuteText(version, articles, tuple(each.encode() for each in layout.addenda), layout.headings)


def _saved_version(layout: Layout) -> Version | None:
    for above, line in pairwise(layout.opening):
        if stamp := _STAMP.search(line):
            effective, promulgated = _latest([stamp["effective"]]), _latest([stamp["promulgated"]])
            if not (effective and promulgated):
                raise DocumentError(f"제목 아래의 날짜를 읽을 수 없습니다: {stamp[0]}")
            name, number = _title(above), stamp["number"].lstrip("0")
            kind = f"{stamp['kind']}(저장본)"
            return Version(_id(SAVED, name), f"{number}-{effective}", name, kind, number, promulgated, effective)
    return None


def _own_version(layout: Layout, file_name: str) -> Version | None:
    stem = unicodedata.normalize("NFC", PurePosixPath(file_name).stem).replace("_", " ")
    titles = [_title(line) for line in layout.opening[:TITLE_LINES] if len(line) <= LONGEST_TITLE] or [_title(stem)]
    name = next((title for title in titles if _RULE_NAME.search(title) or _LAW_NAME.search(title)), None)
    if name is None:
        return None
    if _LAW_NAME.search(name):
        raise DocumentError(
            f"'{name}' 제목 아래에 [시행 …] [법률 제…호, …] 줄이 없어 언제의 법령인지 알 수 없습니다. "
            "국가법령정보센터에서 저장한 파일을 그대로 넣어 주세요."
        )
    day = _last_start(layout.addenda) or _latest(filter(_HISTORY_LINE.search, layout.opening)) or UNDATED
    return Version(_id(OWN, name), day.isoformat(), name, OWN_KIND, "", day, day)


def _last_start(printed: Sequence[str]) -> date | None:
    """By the first day from which each 부칙 says that it applies, or else by the date in its heading."""
    starts = (_START.search(each) for each in printed)
    return _latest(start[0] if start else each.partition("\n")[0] for start, each in zip(starts, printed, strict=True))


def _latest(lines: Iterable[str]) -> date | None:
    days = []
    for written in _DAY.finditer("\n".join(lines)):
        try:
            days.append(date(*map(int, written.groups())))
        except ValueError as error:
            raise DocumentError(f"없는 날짜가 적혀 있습니다: {written[0]}") from error
    return max(days, default=None)


def _title(line: str) -> str:
    """Without a remark such as (약칭: …). A title is often spread out: 정 관."""
    words = _REMARK.sub("", line).replace("·", "ㆍ").split()
    spread = len(words)
    while spread and len(words[spread - 1]) == 1:
        spread -= 1
    return " ".join([*words[:spread], "".join(words[spread:])]).strip()


def _id(prefix: str, name: str) -> str:
    return prefix + hashlib.sha256(name_key(name).encode()).hexdigest()[:16]
