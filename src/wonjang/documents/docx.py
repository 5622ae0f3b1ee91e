"""DOCX, read so that every character can be traced to the run that holds it."""

import posixpath

from lxml.etree import _Element

from wonjang.documents.docx_numbering import Numbering
from wonjang.documents.flow import lay_out, text_of
from wonjang.documents.markup import Dialect, ParagraphReader
from wonjang.documents.package import Package
from wonjang.documents.refusals import damaged
from wonjang.errors import DocumentError

NOTE_KINDS = ("footnote", "endnote")

DOCX = Dialect(
    paragraph="p",
    text="t",
    row="tr",
    cell="tc",
    characters={"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"},
    notes=frozenset(f"{kind}Reference" for kind in NOTE_KINDS),
    # `Fallback` repeats a text box for older programs; `rt` is the reading printed above a hanja.
    skipped=frozenset({"rPr", "pPr", "del", "moveFrom", "Fallback", "rt"}),
)


def is_docx(package: Package) -> bool:
    return any(name.startswith("word/") for name in package.names)


def relationships_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def related_parts(package: Package, part: str) -> dict[str, str]:
    """The parts that `part` links to, by the last word of the link's type: footnotes, comments …"""
    if relationships_part(part) not in package.names:
        return {}
    folder = posixpath.dirname(part)
    links = {
        posixpath.basename(link.get("Type", "")): posixpath.normpath(posixpath.join(folder, link.get("Target", "")))
        for link in package.parse(relationships_part(part))
    }
    return {kind: target.lstrip("/") for kind, target in links.items()}


class WordDocument:
    def __init__(self, package: Package) -> None:
        self.package = package
        self.main_part = related_parts(package, "").get("officeDocument", "word/document.xml")
        self.related = related_parts(package, self.main_part)
        body = package.parse(self.main_part)
        self.namespace = body.tag[: body.tag.find("}") + 1]  # Word's strict and transitional forms differ in it
        if "aFChunk" in self.related:
            raise DocumentError(
                "다른 문서를 통째로 끼워 넣은 부분이 있어 다 읽을 수 없습니다. Word에서 열어 다시 저장해 주세요."
            )
        self.stories = {self.main_part: body}  # the parts that hold text
        self._notes = self._read_notes()
        numbering = Numbering(self._parse_related("numbering"), self._parse_related("styles"), self.namespace)
        reader = ParagraphReader(DOCX, note_at=self._note_at, label_of=numbering.next_label)
        self.pieces = lay_out(reader.read(body))
        self.text = text_of(self.pieces)

    def _parse_related(self, kind: str) -> _Element | None:
        return self.package.parse(self.related[kind]) if kind in self.related else None

    def _read_notes(self) -> dict[tuple[str, str | None], _Element]:
        notes: dict[tuple[str, str | None], _Element] = {}
        for kind in NOTE_KINDS:
            if (story := self._parse_related(f"{kind}s")) is not None:
                self.stories[self.related[f"{kind}s"]] = story
                notes |= {(f"{note.tag}Reference", note.get(f"{self.namespace}id")): note for note in story}
        return notes

    def _note_at(self, mark: _Element) -> _Element:
        key = (mark.tag, mark.get(f"{self.namespace}id"))
        if key not in self._notes:
            raise damaged("DOCX")
        # Each note is read once: a repeated mark is empty, and a note cannot include itself.
        note, self._notes[key] = self._notes[key], mark
        return note
