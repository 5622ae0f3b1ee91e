"""A text may name a provision in order to say that it is not there, or was once. That is no reliance on it, and no fault."""

import re
from collections.abc import Sequence

from wonjang.checking.codes import Code
from wonjang.checking.report import Finding
from wonjang.citations.forms import Span

_REACH = 60
# The citation as the subject, then at most a few words such as a date.
_SUBJECT = (
    r"[*_」』)]*(?:이?라는\s?(?:조[문항]|규정|판[결례]))?[은는이가도]\s"
    r"(?:(?:현재|현행법상|이미|지금은|실제로는?|아직|\S+[년월일.]에?|\S+으?로|위헌)\s){0,8}"
)
_DENIED = r"(?:존재하지\s?(?:않|아니)|없(?:다|습니다|는\s(?:조|규정|판)|어요|음)|있(?:나요|습니까|는가|는지)|존재하(?:나요|는가|는지))"
_GONE = r"(?:삭제|폐지)(?:되었|됐|되어|된|됨)"
_COMING = r"(?:신설|시행)(?:될|되었|됐|된다|됩니다|\s?예정|\s?전)"

_NEVER = re.compile(rf"{_SUBJECT}{_DENIED}")
_NO_LONGER = re.compile(rf"{_SUBJECT}(?:{_DENIED}|{_GONE})|\s?\((?:현행\s|현재\s|[\d. ]+)?(?:삭제|폐지)\)")
_NOT_YET = re.compile(rf"{_SUBJECT}(?:{_DENIED}|(?:\S+부터\s)?{_COMING})")
_SAID_AFTER = {
    Code.ARTICLE_NOT_FOUND: _NEVER,
    Code.PARAGRAPH_NOT_FOUND: _NEVER,
    Code.ITEM_NOT_FOUND: _NEVER,
    Code.SUBITEM_NOT_FOUND: _NEVER,
    Code.ARTICLE_DELETED: _NO_LONGER,
    Code.CLAUSE_DELETED: _NO_LONGER,
    Code.LAW_REPEALED: _NO_LONGER,
    Code.NOT_YET_IN_FORCE: _NOT_YET,
}
_SAID_BEFORE = re.compile(
    r"(?P<gone>(?:삭제|폐지)된|(?:삭제|폐지)\s?전의?)\s[「*]*\Z|(?:신설될|시행될|시행\s?예정인)\s[「*]*\Z"
)
# Legislative history names provisions as they once were. It gives a date or an act, or says "formerly".
_HISTORY = re.compile(
    r"(?:\d\.|\d일|\d호로|전부)\s?(?:개정|제정|신설|삭제)(?:되|된|됨|하)|(?:이전|종전|과거|예전|당초)에는|(?:개정|제정)\s?당시"
)
_ONCE_THERE = (Code.ARTICLE_DELETED, Code.CLAUSE_DELETED, Code.LAW_REPEALED)
_SENTENCE_END = re.compile(r"다\.|\n")
_BRACKET = re.compile(r"\([^()]*\)")
_HISTORY_REACH = 200


def as_mentioned(text: str, span: Span, findings: Sequence[Finding]) -> tuple[Finding, ...]:
    """Withholds each fault that the text itself states."""
    return tuple(
        Finding.of(Code.MENTION_ONLY, f"근거로 든 것이 아니라 언급만 한 것으로 보입니다. {finding.message}")
        if _is_stated(text, span, finding.code)
        else finding
        for finding in findings
    )


def _is_stated(text: str, span: Span, code: Code) -> bool:
    pattern = _SAID_AFTER.get(code)
    if pattern is None:
        return False
    if code in _ONCE_THERE and _HISTORY.search(_sentence_around(text, span)):
        return True
    before = _SAID_BEFORE.search(text, max(0, span[0] - 12), span[0])
    if before and pattern is (_NO_LONGER if before["gone"] else _NOT_YET):
        return True
    return pattern.match(text, span[1], span[1] + _REACH) is not None


def _sentence_around(text: str, span: Span) -> str:
    """Without the citation, whose own bracket may name an act."""
    before = _SENTENCE_END.split(text[max(0, span[0] - _HISTORY_REACH) : span[0]])[-1]
    after = _SENTENCE_END.split(text[span[1] : span[1] + _HISTORY_REACH])[0]
    return _BRACKET.sub("", f"{before} {after}")
