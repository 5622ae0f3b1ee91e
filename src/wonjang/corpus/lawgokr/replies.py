"""One shape for the service's XML and JSON, and what its error replies mean. Most of those come with status 200."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from xml.etree import ElementTree

import msgspec
from msgspec import Struct

from wonjang.corpus.readers.front_matter import as_day
from wonjang.documents.plain import decode_text
from wonjang.errors import DocumentError

NO_RECORD, REJECTION = "Law", "Response"
LISTS = ("LawSearch", "AdmRulSearch", "PrecSearch", "DetcSearch", "Expc")

# A saved file may have been re-encoded, so that its declaration no longer holds.
_DECLARATION = re.compile(r"<\?xml[^>]*\?>")
_NUMBER = re.compile(r"\d{1,20}(?:-\d{1,10})?")


class Node(Struct, frozen=True):
    """A field may be missing, a string, one object or a list, and its text may be nested in lists or under `content`."""

    fields: dict[str, object]

    @classmethod
    def of(cls, value: object) -> "Node":
        return cls(value if isinstance(value, dict) else {"content": value})

    def __contains__(self, key: str) -> bool:
        return key in self.fields

    def nodes(self, key: str) -> list["Node"]:
        value = self.fields.get(key)
        return [Node.of(each) for each in (value if isinstance(value, list) else [value]) if each]

    def node(self, key: str) -> "Node":
        return next(iter(self.nodes(key)), Node({}))

    def text(self, key: str = "content") -> str:
        """Its lines, each stripped, without the empty ones."""
        return "\n".join(line.strip() for line in self.lines(key))

    def lines(self, key: str = "content") -> list[str]:
        """They keep their indentation, which a drawn table needs."""
        lines = (line.rstrip() for piece in _strings(self.fields.get(key)) for line in piece.split("\n"))
        return [line for line in lines if line and line != "null"]

    def required(self, key: str) -> str:
        if value := " ".join(self.text(key).split()):
            return value
        raise DocumentError(f"법제처 응답에 {key} 항목이 없습니다.")

    def number(self, key: str) -> str:
        """An identifier, without its leading zeros."""
        if not _NUMBER.fullmatch(value := self.required(key)):
            raise DocumentError(f"법제처 응답의 {key} 항목이 번호가 아닙니다.")
        return value.lstrip("0") or "0"

    def count(self, key: str) -> int:
        return int(self.text(key)) if self.text(key).isdecimal() and len(self.text(key)) < 10 else 0

    def day(self, key: str) -> date | None:
        return as_day(self.text(key))

    def required_day(self, key: str) -> date:
        if day := self.day(key):
            return day
        raise DocumentError(f"법제처 응답의 {key} 항목이 없거나 날짜가 아닙니다.")


def parse_reply(data: bytes) -> tuple[str, Node]:
    """The name of the root, and what is in it."""
    text = unicodedata.normalize("NFC", decode_text(data)).lstrip()
    try:
        if text.startswith("<"):
            root = ElementTree.fromstring(_DECLARATION.sub("", text, count=1).lstrip())
            return root.tag, Node.of(_value_of(root))
        fields = msgspec.json.decode(text, type=dict[str, object])
    except (ElementTree.ParseError, msgspec.DecodeError, RecursionError) as error:
        raise DocumentError(
            "XML이나 JSON의 형식이 깨져 있습니다. 중간에 잘렸거나 다른 글이 섞인 것 같습니다."
        ) from error
    if "result" in fields:
        return REJECTION, Node(fields)
    if len(fields) != 1:
        raise DocumentError("내용이 없거나 알 수 없는 모양의 응답입니다.")
    ((name, value),) = fields.items()
    return name, Node.of(value)


def _value_of(element: ElementTree.Element) -> object:
    if not len(element):
        return element.text or ""
    fields: dict[str, list[object]] = {}
    for child in element:
        fields.setdefault(child.tag, []).append(_value_of(child))
    return fields


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, dict):
        yield from _strings(value.get("content"))
    elif value is not None:
        yield str(value)
