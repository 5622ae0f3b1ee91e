"""The bracket after a provision: a claimed title, a loose label, a version, or a remark that claims nothing."""

import re

from msgspec import Struct

from wonjang.citations.forms import VersionClaim
from wonjang.citations.versions import read_version

_BRACKET = re.compile(
    r"""\s?(?:\((?P<round>(?:[^()]|\([^()]{0,80}\)){1,300}+)\)|【(?P<heavy>[^【】]{1,80})】|\[(?!별[표지]|\d+\])(?P<square>[^\[\]]{1,80})\])""",
)
# (가)목 and (1) are levels, not remarks.
_LEVEL_IN_BRACKETS = re.compile(r"[가-힣]|\d+|별표.*", re.DOTALL)
# A definition, a qualifier, a pointer or a sentence: none of them names the provision.
_NO_CAPTION = re.compile(
    r"""이하|다음부터|약칭|제\s?\d|\d\s?[조항호]|\d\.|[‘’“”"':§=]|」(?!의\s)|https?|참조|참고(?![인서자])|현행|^(?:현|구|신|각|위|즉|예|이|동|같은)\s|[다음함됨임]\.?$(?<!책임)(?<!위임)(?<![선해사배차운겸신]임)(?<!어음)
    |^(?:개정|신설|삭제|폐지|생략|본문|단서|전단|후단|[가-힣]{0,6}추가|준용|유추\s?적용|이상|[가-힣]+\s개정|개정\s?[전후])$|[것]$""",
    re.VERBOSE,
)
# Describes how the provision applies here, or what it is about in the writer's own words.
_LOOSE = re.compile(
    r"의\s?점|선택|포괄|\d|[A-Za-z]|(?:경우|부분|관련|관하여|대하여|한정|포함|조항|해당|위반|적용|\s시|때)$|[은는]\s"
)
_NAMES_ACT = re.compile(r"호.*[개제]정|[개제]정.*호|\A[\d. ]*(?:법률|대통령령)\s?제\d+호[\d., ]*\Z")
# A bracket that opens a line belongs to the line before only if the sentence goes on after it.
_GOES_ON = re.compile(r"[가-힣,.)]|\s(?:제\d|및|또는)")
_LONGEST_TITLE = 50


class Remark(Struct, frozen=True):
    end: int
    caption: str | None = None
    is_title: bool = False
    version: VersionClaim | None = None


def read_remark(text: str, position: int) -> Remark | None:
    bracket = _BRACKET.match(text, position)
    if not bracket or (text[position] == "\n" and not (bracket["round"] and _GOES_ON.match(text, bracket.end()))):
        return None
    content = " ".join((bracket["round"] or bracket["heavy"] or bracket["square"]).split())
    if _LEVEL_IN_BRACKETS.fullmatch(content):
        return None
    if not content or len(content) > _LONGEST_TITLE or _NO_CAPTION.search(content):
        names_version = _NAMES_ACT.search(content) and "현행" not in content
        return Remark(bracket.end(), version=read_version(content) if names_version else None)
    return Remark(bracket.end(), content, is_title=not _LOOSE.search(content))
