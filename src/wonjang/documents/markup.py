"""The paragraphs of an XML document. DOCX, HWPX and HWPML differ only in the names of their elements."""

from collections.abc import Callable, Mapping

from lxml import etree
from lxml.etree import _Element
from msgspec import Struct

from wonjang.documents.flow import Block, Note, Paragraph, Piece, Row, normalize
from wonjang.documents.refusals import damaged


class Dialect(Struct, frozen=True):
    """Element names, without their namespace."""

    paragraph: str
    text: str
    row: str
    cell: str
    characters: Mapping[str, str]  # elements that stand for one character
    notes: frozenset[str]
    skipped: frozenset[str]  # page headers and footers, deleted text, formatting
    deletion_marks: tuple[str, ...] = ()  # where a tracked deletion is marked by its start and end, not wrapped


def parse_xml(data: bytes, kind: str, *, holds_pictures: bool = False) -> _Element:
    """Pictures stored as text can pass the parser's usual limit on one text node."""
    parser = etree.XMLParser(no_network=True, remove_comments=True, remove_pis=True, huge_tree=holds_pictures)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise damaged(kind) from error


class ParagraphReader:
    """The paragraphs of a table or a text box follow the paragraph that holds it, which thus stays in one piece."""

    def __init__(
        self,
        dialect: Dialect,
        *,
        note_at: Callable[[_Element], _Element] = lambda mark: mark,
        label_of: Callable[[_Element], str] = lambda paragraph: "",
    ) -> None:
        self._dialect = dialect
        self._note_at = note_at
        self._label_of = label_of
        self._deleting = False

    def read(self, root: _Element) -> list[Block]:
        paragraphs: list[Block] = []
        self._read_children(root, [], paragraphs)
        return paragraphs

    def _read_children(self, parent: _Element, current: Paragraph, paragraphs: list[Block]) -> None:
        dialect = self._dialect
        for element in parent:
            name = element.tag.rpartition("}")[2]
            if name in dialect.skipped:
                continue
            if name == dialect.text:
                self._add(current, element.text, element)
                for inline in element:
                    self._read_mark(inline.tag.rpartition("}")[2], current)
                    self._add(current, "".join(map(str, inline.itertext())) + (inline.tail or ""))
            elif name == dialect.paragraph:
                paragraph: Paragraph = []
                paragraphs.append(paragraph)
                self._add(paragraph, self._label_of(element))
                self._read_children(element, paragraph, paragraphs)
            elif name == dialect.row:
                paragraphs.append(Row([]))
                self._read_children(element, current, paragraphs)
            elif name == dialect.cell and paragraphs and isinstance(row := paragraphs[-1], Row):
                row.cells.append(self.read(element))
            elif name in dialect.notes:
                current.append(Note(self.read(self._note_at(element))))
            elif len(element):
                self._read_children(element, current, paragraphs)
            else:
                self._read_mark(name, current)

    def _read_mark(self, name: str, current: Paragraph) -> None:
        if name in self._dialect.deletion_marks:
            self._deleting = name == self._dialect.deletion_marks[0]
        self._add(current, self._dialect.characters.get(name))

    def _add(self, current: Paragraph, text: str | None, node: _Element | None = None) -> None:
        if text and not self._deleting:
            current.append(Piece(normalize(text), node))
