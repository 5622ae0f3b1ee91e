"""A reply that someone saved to a file."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from wonjang.corpus.lawgokr.decisions import read_constitutional_decision, read_court_decision, read_interpretation
from wonjang.corpus.lawgokr.replies import LISTS, NO_RECORD, REJECTION, Node, parse_reply
from wonjang.corpus.lawgokr.rules import read_rule
from wonjang.corpus.lawgokr.statutes import official_name, read_law
from wonjang.corpus.texts import Record, ShortNames
from wonjang.errors import DocumentError

_READERS: Mapping[str, Callable[[Node], Record]] = {
    "법령": read_law,
    "AdmRulService": read_rule,
    "PrecService": read_court_decision,
    "DetcService": read_constitutional_decision,
    "ExpcService": read_interpretation,
}
_OPENING_BYTES = 200
_ROOTS = "|".join((*_READERS, *LISTS, NO_RECORD, REJECTION))
_OPENING = re.compile(
    rf'(?:<\?xml[^>]*\?>\s*)?<(?:{_ROOTS})[\s>]|\{{\s*"(?:{_ROOTS}|\\ubc95\\ub839)"'.encode(), re.IGNORECASE
)


def is_reply(name: str, data: bytes) -> bool:
    """One with something pasted before it counts if its name says so, and is then refused aloud."""
    find = _OPENING.search if name.lower().endswith((".xml", ".json")) else _OPENING.match
    return find(data[:_OPENING_BYTES]) is not None


def read_reply(data: bytes) -> Record:
    root, reply = parse_reply(data)
    if root in _READERS:
        return _READERS[root](reply)
    if root not in LISTS:
        raise DocumentError("법제처의 오류 응답이거나, 법령이나 판례의 본문이 아닌 응답입니다.")
    if (short := read_short_names(reply.nodes("law"))).names:
        return short
    raise DocumentError("검색 결과 목록에는 본문이 없습니다. 본문 조회(lawService.do)의 응답을 넣어 주세요.")


def read_short_names(rows: Iterable[Node]) -> ShortNames:
    """A short name that two laws share identifies neither."""
    pairs = {(official_name(row.text("법령약칭명")), official_name(row.text("법령명한글"))) for row in rows}
    uses = Counter(short for short, _ in pairs)
    return ShortNames({short: name for short, name in sorted(pairs) if short and name and uses[short] == 1})
