"""Tells from its content what a file holds, and hands it to that format's reader."""

import re
import unicodedata

from wonjang.corpus.lawgokr.saved import is_reply, read_reply
from wonjang.corpus.readers.decision_markdown import read_constitutional_decision, read_court_decision
from wonjang.corpus.readers.front_matter import FrontMatter
from wonjang.corpus.readers.rulebooks import read_rulebook
from wonjang.corpus.readers.statute_markdown import ANNEX_LIST, read_statute
from wonjang.corpus.texts import Record
from wonjang.documents.plain import decode_text
from wonjang.errors import DocumentError

_OPENING, _CLOSING = b"---\n", b"\n---\n"
# One of these keys is in the front matter of every file of the public repositories.
_KEYS = tuple(
    key.encode() for key in ("\n법령ID:", "\n법령MST:", "\n법령구분:", "\n판례일련번호:", "\n헌재결정례일련번호:")
)
_LINE_END = re.compile(r"\r\n?|\n")
_FRONT_BYTES = 4096
_DOCUMENTS = (".hwp", ".hwpx", ".hml", ".docx", ".pdf")
_TEXTS = (".txt", ".md", ".markdown")


def read_file(name: str, data: bytes) -> Record | None:
    """None for a file that is not law, such as a README. Raises DocumentError for one that is damaged."""
    if _is_published_markdown(data):
        return _read_markdown(data)
    if name.lower().endswith(_DOCUMENTS):
        return read_rulebook(name, data)
    original, data = data, _as_published(data)
    if _is_published_markdown(data):
        return _read_markdown(data)
    if is_reply(name, data):
        return read_reply(original)
    return read_rulebook(name, data) if name.lower().endswith(_TEXTS) and "조".encode() in data else None


def _is_published_markdown(data: bytes) -> bool:
    front = data[:_FRONT_BYTES].partition(_CLOSING)[0]
    return front.startswith(_OPENING) and any(key in front for key in _KEYS)


def _as_published(data: bytes) -> bytes:
    """Undoes what an editor or a checkout on Windows does to a file."""
    lines = _LINE_END.split(unicodedata.normalize("NFC", decode_text(data)).lstrip())
    return "\n".join(line.rstrip() for line in lines).encode()


def _read_markdown(data: bytes) -> Record:
    head, closed, body = data.partition(_CLOSING)
    if not closed:
        raise DocumentError("머리말이 끝나지 않았습니다. 파일이 중간에 잘린 것 같습니다.")
    fields, listed, annexes = head.partition(ANNEX_LIST)
    try:
        front = FrontMatter(fields.decode())
        if "판례일련번호" in front:
            return read_court_decision(front, body.decode())
        if "헌재결정례일련번호" in front:
            return read_constitutional_decision(front, body.decode())
        return read_statute(front, listed + annexes, body)
    except UnicodeDecodeError as error:
        raise DocumentError("UTF-8로 읽을 수 없는 글자가 있습니다. 파일이 손상된 것 같습니다.") from error
