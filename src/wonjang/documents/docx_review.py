"""Copies of a DOCX with comments or tracked changes. Runs are split where needed, and all else stays as it was."""

import posixpath
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from itertools import accumulate, count, pairwise

from lxml import etree
from lxml.etree import _Element
from msgspec import Struct

from wonjang.citations.forms import Span
from wonjang.documents.docx import WordDocument, relationships_part
from wonjang.documents.package import Package
from wonjang.errors import DocumentError

AUTHOR = "wonjang"
CONTENT_TYPES = "[Content_Types].xml"
COMMENTS_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
RELATIONSHIPS = "{http://schemas.openxmlformats.org/package/2006/relationships}"
TRANSITIONAL_COMMENTS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/comments"
STRICT_COMMENTS = "http://purl.oclc.org/ooxml/officeDocument/relationships/comments"
KEEP_SPACES = {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}
NOT_IN_XML = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], " ")


class Comment(Struct, frozen=True):
    span: Span
    lines: tuple[str, ...]


def with_comments(data: bytes, comments: Sequence[Comment]) -> bytes:
    copy = _Copy(data, [comment.span for comment in comments])
    for comment in comments:
        copy.comment(comment)
    return copy.save()


def with_tracked_changes(data: bytes, replacements: Iterable[tuple[Span, str]]) -> bytes:
    """The spans must not overlap. An empty one is an insertion."""
    changes = list(replacements)
    copy = _Copy(data, [span for span, _ in changes])
    for span, text in changes:
        copy.replace(span, text)
    return copy.save()


class _Copy:
    def __init__(self, data: bytes, spans: Iterable[Span]) -> None:
        self._document = WordDocument(Package(data))
        self._w = self._document.namespace
        self._parts = dict(self._document.stories)
        self._comments: _Element | None = None
        self._runs: list[_Element] = []  # each with one stretch of text, in the order of the extracted text
        self._starts: list[int] = []
        self._ends: list[int] = []
        self._split_at(sorted({edge for span in spans for edge in span}))
        if part := self._document.related.get("comments"):
            self._comments = self._parts[part] = self._document.package.parse(part)
        used = (node.get(f"{self._w}id", "") for root in self._parts.values() for node in root.iter())
        self._ids = count(1 + max((int(number) for number in used if number.isdecimal()), default=0))

    def comment(self, comment: Comment) -> None:
        number = str(next(self._ids))
        runs = [self._outside_text_boxes(run) for run in self._within(comment.span) or [self._near(comment.span[0])]]
        # A span that reaches into a footnote lies in two parts, and a comment's range cannot.
        last = next(run for run in reversed(runs) if _root(run) is _root(runs[0]))
        runs[0].addprevious(self._element("commentRangeStart", id=number))
        mark = self._element("r")
        mark.append(self._element("commentReference", id=number))
        last.addnext(mark)
        last.addnext(self._element("commentRangeEnd", id=number))
        body = self._element("comment", id=number, author=AUTHOR, initials="W")
        for line in comment.lines:
            etree.SubElement(body, f"{self._w}p").append(self._run(line))
        self._comments_part().append(body)

    def replace(self, span: Span, text: str) -> None:
        runs = self._within(span)
        if text:
            anchor = runs[-1] if runs else self._near(span[0])
            insertion = self._element("ins", id=str(next(self._ids)), author=AUTHOR)
            insertion.append(self._run(text, like=anchor))
            self._after(anchor, insertion)
        for run in runs:
            deletion = self._element("del", id=str(next(self._ids)), author=AUTHOR)
            run.addprevious(deletion)
            deletion.append(run)
            for node in run.iterchildren(f"{self._w}t"):
                node.tag = f"{self._w}delText"

    def save(self) -> bytes:
        return self._document.package.copy_with(
            {
                name: etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
                for name, root in self._parts.items()
            }
        )

    def _split_at(self, edges: list[int]) -> None:
        pieces = self._document.pieces
        offsets = pairwise(accumulate((len(piece.text) for piece in pieces), initial=0))
        stretches: dict[_Element, list[tuple[int, str]]] = defaultdict(list)
        for piece, (start, end) in zip(pieces, offsets, strict=True):
            if piece.node is not None and piece.node.tag == f"{self._w}t":
                cuts = [start, *edges[bisect_right(edges, start) : bisect_left(edges, end)], end]
                stretches[piece.node] += [(a, piece.text[a - start : b - start]) for a, b in pairwise(cuts)]
        for node, texts in stretches.items():
            run = self._own_run(node)
            for index, (start, text) in enumerate(texts):
                if index:
                    run.addnext(run := self._run(text, like=run))
                elif len(texts) > 1:
                    node.text = text
                    node.attrib.update(list(KEEP_SPACES.items()))
                self._runs.append(run)
                self._starts.append(start)
                self._ends.append(start + len(text))

    def _own_run(self, node: _Element) -> _Element:
        """Moves tabs, breaks and other text that share the node's run into runs before and after it."""
        run = _parent(node)
        before = [each for each in node.itersiblings(preceding=True) if each.tag != f"{self._w}rPr"]
        for others, place in ((before[::-1], run.addprevious), (list(node.itersiblings()), run.addnext)):
            if others:
                place(sibling := self._run("", like=run))
                sibling.extend(others)
        return run

    def _after(self, run: _Element, insertion: _Element) -> None:
        """One insertion cannot hold another, so someone else's is cut in two around it."""
        holder = _parent(run)
        if holder.tag != insertion.tag:
            run.addnext(insertion)
            return
        if later := list(run.itersiblings()):
            rest = etree.Element(holder.tag, {str(name): str(value) for name, value in holder.items()})
            rest.set(f"{self._w}id", str(next(self._ids)))
            rest.extend(later)
            holder.addnext(rest)
        holder.addnext(insertion)

    def _within(self, span: Span) -> list[_Element]:
        return self._runs[bisect_left(self._starts, span[0]) : bisect_right(self._ends, span[1])]

    def _near(self, offset: int) -> _Element:
        """The last run to end by that offset, for text that no run holds, such as an automatic number."""
        if not self._runs:
            raise DocumentError("메모를 붙일 본문이 없습니다.")
        return self._runs[max(bisect_right(self._ends, offset) - 1, 0)]

    def _outside_text_boxes(self, run: _Element) -> _Element:
        """Word shows no comment inside a text box, so it goes on the run that holds the box."""
        return [run, *run.iterancestors(run.tag)][-1]

    def _comments_part(self) -> _Element:
        if self._comments is None:
            document, package = self._document, self._document.package
            part = posixpath.join(posixpath.dirname(document.main_part), "comments.xml")
            self._comments = self._parts[part] = etree.Element(f"{self._w}comments", nsmap={"w": self._w[1:-1]})
            types = self._parts[CONTENT_TYPES] = package.parse(CONTENT_TYPES)
            override = types.tag.removesuffix("Types") + "Override"
            etree.SubElement(types, override, PartName=f"/{part}", ContentType=COMMENTS_TYPE)
            listed = relationships_part(document.main_part)
            links = package.parse(listed) if listed in package.names else etree.Element(f"{RELATIONSHIPS}Relationships")
            kind = STRICT_COMMENTS if "purl.oclc.org" in self._w else TRANSITIONAL_COMMENTS
            etree.SubElement(links, f"{RELATIONSHIPS}Relationship", Id="rIdWonjang", Type=kind, Target="comments.xml")
            self._parts[listed] = links
        return self._comments

    def _run(self, text: str, like: _Element | None = None) -> _Element:
        run = self._element("r")
        if like is not None:
            run.extend(map(deepcopy, like.iterchildren(f"{self._w}rPr")))
        if text:
            etree.SubElement(run, f"{self._w}t", KEEP_SPACES).text = text.translate(NOT_IN_XML)
        return run

    def _element(self, name: str, **attributes: str) -> _Element:
        return etree.Element(self._w + name, {self._w + key: value for key, value in attributes.items()})


def _parent(element: _Element) -> _Element:
    return next(element.iterancestors())


def _root(element: _Element) -> _Element:
    return element.getroottree().getroot()
