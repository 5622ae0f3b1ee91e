"""한글's two XML formats: HWPX, and the HWPML that law.go.kr serves under the name .hwp."""

import re

from wonjang.documents.flow import LARGE_PICTURE_BYTES, Extracted, lay_out, text_of
from wonjang.documents.hwp_numbering import number_in, numbering_of_hwpx
from wonjang.documents.markup import Dialect, ParagraphReader, parse_xml
from wonjang.documents.package import Package
from wonjang.documents.refusals import damaged, encrypted

CONTENTS = "Contents/content.hpf"
HEADER = "Contents/header.xml"
MANIFEST = "META-INF/manifest.xml"
SECTION = re.compile(r"Contents/section(\d+)\.xml")

HWPX = Dialect(
    paragraph="p",
    text="t",
    row="tr",
    cell="tc",
    characters={"tab": "\t", "lineBreak": "\n", "nbSpace": " ", "fwSpace": " ", "hyphen": "-"},
    notes=frozenset({"footNote", "endNote"}),
    # `default` repeats the `case` before it for older programs; a memo's text is inside `fieldBegin`.
    skipped=frozenset({"header", "footer", "hiddenComment", "fieldBegin", "default", "linesegarray", "secPr"}),
    deletion_marks=("deleteBegin", "deleteEnd"),
)
HWPML = Dialect(
    paragraph="P",
    text="CHAR",
    row="ROW",
    cell="CELL",
    characters={"TAB": "\t", "LINEBREAK": "\n", "NBSPACE": " ", "FWSPACE": " ", "HYPEN": "-"},
    notes=frozenset({"FOOTNOTE", "ENDNOTE"}),
    skipped=frozenset({"HEAD", "TAIL", "HEADER", "FOOTER", "HIDDENCOMMENT", "SECDEF"}),
)


def is_hwpx(package: Package) -> bool:
    return CONTENTS in package.names or any(map(SECTION.fullmatch, package.names))


def read_hwpx(package: Package) -> str:
    if MANIFEST in package.names and b"encryption-data" in package.read(MANIFEST):
        raise encrypted("HWPX")
    sections = {int(match[1]): match[0] for match in map(SECTION.fullmatch, package.names) if match}
    if not sections or len(sections) <= max(sections) - min(sections):
        raise damaged("HWPX")
    numbering = numbering_of_hwpx(package.parse(HEADER))
    reader = ParagraphReader(HWPX, label_of=lambda paragraph: numbering.next_label(number_in(paragraph, "paraPrIDRef")))
    paragraphs = []
    for number in sorted(sections):
        section = package.parse(sections[number])
        if (layout := section.find(".//{*}secPr")) is not None:
            numbering.outline = number_in(layout, "outlineShapeIDRef")
        paragraphs += reader.read(section)
    return text_of(lay_out(paragraphs))


def read_hwpml(data: bytes) -> Extracted:
    root = parse_xml(data.lstrip(), "HWPML", holds_pictures=True)
    pictures = sum(len(stored.text or "") >= LARGE_PICTURE_BYTES for stored in root.iter("BINDATA"))
    return Extracted(text_of(lay_out(ParagraphReader(HWPML).read(root))), pictures)
