"""PDF. A page whose words cannot be read stops the whole file: a citation on it would go unchecked."""

import re
from collections.abc import Sequence
from contextlib import closing
from threading import Lock

import pypdfium2 as pdfium
import pypdfium2.raw as pdfium_c
from msgspec import Struct

from wonjang.documents.flow import Extracted
from wonjang.documents.limits import require_length, require_page_count
from wonjang.documents.pages import Line, without_running_lines
from wonjang.documents.refusals import damaged, encrypted
from wonjang.errors import DocumentError

# pdfium keeps state for the whole process: no two threads may be inside it, even for different files.
PDFIUM = Lock()

FEWEST_LETTERS = 20  # a scan can carry a stamp, such as 갑 제1호증
LONGEST_CAPTION = 200
SCAN_COVERAGE = 0.4  # of the page's area
FEWEST_OUTLINE_SEGMENTS = 1000  # letters saved as curves; a ruled table has far fewer
GARBLED_SHARE = 0.2
MOST_PAGES_NAMED = 10

LINE = re.compile(r"[^\r\n]+")
# What a font without a character map yields: control codes, private-use characters, the replacement character.
UNMAPPED = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
WRAPPED_HYPHEN = "\ufffe"  # pdfium's mark for a hyphen at the end of a line


class Page(Struct, frozen=True):
    lines: list[Line]
    letters: int  # outside the margins
    pictured: bool  # mostly pictures or curves, with no more text than a caption


def read_pdf(data: bytes) -> Extracted:
    try:
        with PDFIUM, closing(pdfium.PdfDocument(data)) as document:
            require_page_count(len(document))
            pages = _read_pages(document)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium_c.FPDF_ERR_PASSWORD, pdfium_c.FPDF_ERR_SECURITY)
        raise (encrypted("PDF") if locked else damaged("PDF")) from error
    texts = ["\n".join(line.text for line in body) for body in without_running_lines([page.lines for page in pages])]
    if scanned := [number for number, page in enumerate(pages, 1) if page.pictured and page.letters < FEWEST_LETTERS]:
        raise DocumentError(
            f"{_name_pages(scanned, len(pages))}이 글자 없이 그림으로만 되어 있습니다(스캔본). "
            "OCR로 글자를 입히거나 그 쪽을 뺀 파일을 넣어 주세요."
        )
    if garbled := [n for n, text in enumerate(texts, 1) if len(UNMAPPED.findall(text)) > GARBLED_SHARE * len(text)]:
        raise DocumentError(
            f"{_name_pages(garbled, len(pages))}의 글꼴에 문자 정보가 없어 글자가 깨집니다. 원본 문서를 넣거나 OCR을 거쳐 주세요."
        )
    text = "\n".join(filter(None, texts)).replace(WRAPPED_HYPHEN, "-") + "\n"
    return Extracted(text, sum(page.pictured for page in pages))


def _read_pages(document: pdfium.PdfDocument) -> list[Page]:
    pages = []
    characters = 0
    for number in range(len(document)):
        with closing(document[number]) as page, closing(page.get_textpage()) as text_page:
            characters += text_page.count_chars()
            require_length(characters)
            lines = _read_lines(page, text_page)
            letters = sum(len(line.text.replace(" ", "")) for line in lines if not line.in_margin)
            pages.append(Page(lines, letters, letters < LONGEST_CAPTION and _is_picture(page)))
    return pages


def _read_lines(page: pdfium.PdfPage, text_page: pdfium.PdfTextPage) -> list[Line]:
    left, bottom, right, top = page.get_bbox()
    rotation = page.get_rotation()
    lines = []
    for line in LINE.finditer(text_page.get_text_range()):
        if not line[0].strip():
            continue
        first = pdfium_c.FPDFText_GetCharIndexFromTextIndex(text_page, line.end() - len(line[0].lstrip()))
        if first < 0:
            lines.append(Line(line[0], 0.5))
            continue
        x, y, *_ = text_page.get_charbox(first, loose=True)
        across, up = (x - left) / (right - left or 1), (y - bottom) / (top - bottom or 1)
        lines.append(Line(line[0], min(max({0: up, 90: 1 - across, 180: 1 - up, 270: across}[rotation], 0), 1)))
    return lines


def _is_picture(page: pdfium.PdfPage) -> bool:
    covered, segments = 0.0, 0
    for drawn in page.get_objects():
        if drawn.type == pdfium_c.FPDF_PAGEOBJ_PATH:
            segments += pdfium_c.FPDFPath_CountSegments(drawn)
        elif drawn.type == pdfium_c.FPDF_PAGEOBJ_IMAGE:
            covered += _area_on_page(drawn)
    width, height = page.get_size()
    return bool(covered >= SCAN_COVERAGE * width * height or segments >= FEWEST_OUTLINE_SEGMENTS)


def _area_on_page(image: pdfium.PdfObject) -> float:
    """An image is a unit square, scaled by its own matrix and by that of each form around it."""
    area, drawn = 1.0, image
    while drawn is not None:
        matrix = drawn.get_matrix()
        area *= abs(matrix.a * matrix.d - matrix.b * matrix.c)
        drawn = drawn.container
    return area


def _name_pages(numbers: Sequence[int], total: int) -> str:
    if len(numbers) == total:
        return "PDF의 모든 쪽"
    named = ", ".join(map(str, numbers[:MOST_PAGES_NAMED]))
    return f"PDF의 {named}쪽" + (f" 등 {len(numbers)}개 쪽" if len(numbers) > MOST_PAGES_NAMED else "")
