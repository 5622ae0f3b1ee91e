"""A file's text, whatever its format. The content decides the format, since names mislead: law.go.kr's .hwp is XML."""

import re
from enum import StrEnum, auto
from pathlib import Path

from msgspec import Struct

from wonjang.documents.flow import Extracted, normalize
from wonjang.documents.limits import read_within_limit, require_file_size, require_length
from wonjang.documents.refusals import READABLE, damaged, unsupported
from wonjang.errors import DocumentError, InputError, LimitError

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
ZIP = b"PK\x03\x04"
PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*")
UNSUPPORTED = {b"HWP Document File V": "한글 97 이하의 문서", b"{\\rtf": "RTF"}
PDF_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-")
# Tags and character references would split citations, so markup is never read as plain text.
MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|HWPML)", re.IGNORECASE)
PROLOGUE_LENGTH = 2048
WORD = re.compile(r"\w")


class Format(StrEnum):
    TEXT = auto()  # Markdown too: the citation reader understands its marks
    HWP = auto()
    HWPML = auto()
    HWPX = auto()
    DOCX = auto()
    PDF = auto()


class Document(Struct, frozen=True):
    """`text` is in composed form (NFC), with \\n for every line end."""

    text: str
    name: str
    format: Format
    pictures: int = 0  # large enough to be a page of text, and not read


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return read_within_limit(stream)
    except FileNotFoundError as error:
        raise InputError(f"{path}: 파일이 없습니다.") from error
    except IsADirectoryError as error:
        raise InputError(f"{path}: 파일이 아니라 폴더입니다.") from error
    except OSError as error:
        raise InputError(f"{path}: 파일을 열 수 없습니다({error.strerror}).") from error


def read_document(data: bytes, name: str) -> Document:
    """Raises DocumentError or LimitError, with `name` in the message, rather than return part of the text."""
    try:
        require_file_size(len(data))
        kind, extracted = _extract(data)
        text = extracted.text
        require_length(len(text))
        if not WORD.search(text):
            hint = "" if kind is Format.TEXT else " 빈 문서이거나 그림(스캔본)만 들어 있습니다."
            raise DocumentError(f"읽을 글자가 없습니다.{hint}" if data else "빈 파일입니다.")
    except (DocumentError, LimitError) as error:
        raise type(error)(f"{name}: {error}") from error
    except RecursionError as error:
        raise DocumentError(f"{name}: {damaged('문서')}") from error
    # A DOCX is composed run by run, so that a span in its text leads back to the runs.
    return Document(text if kind is Format.DOCX else normalize(text), name, kind, extracted.pictures)


def _extract(data: bytes) -> tuple[Format, Extracted]:
    """Each library is imported here, for its own format only: together they would double a short check's time."""
    if data.startswith(OLE):
        from wonjang.documents.hwp import read_hwp

        return Format.HWP, read_hwp(data)
    if data.startswith(ZIP):
        return _extract_package(data)
    if PDF_HEADER.match(data):
        from wonjang.documents.pdf import read_pdf

        return Format.PDF, read_pdf(data)
    if data.startswith(PICTURES):
        raise DocumentError(
            "그림 파일(스캔본)에는 읽을 글자가 없습니다. OCR로 글자를 입힌 PDF나 원본 문서를 넣어 주세요."
        )
    for signature, kind in UNSUPPORTED.items():
        if data.startswith(signature):
            raise unsupported(kind)
    return _extract_text(data)


def _extract_package(data: bytes) -> tuple[Format, Extracted]:
    from wonjang.documents.docx import WordDocument, is_docx
    from wonjang.documents.hwpx import is_hwpx, read_hwpx
    from wonjang.documents.package import Package

    package = Package(data)
    if is_docx(package):
        return Format.DOCX, Extracted(WordDocument(package).text, package.pictures)
    if is_hwpx(package):
        return Format.HWPX, Extracted(read_hwpx(package), package.pictures)
    raise unsupported("DOCX도 HWPX도 아닌 압축 파일")


def _extract_text(data: bytes) -> tuple[Format, Extracted]:
    from wonjang.documents.plain import decode_text

    try:
        text = decode_text(data)
    except DocumentError as error:
        raise DocumentError(f"{error} 문서 파일이라면 손상되었거나 문서 보안(DRM)이 걸려 있을 수 있습니다.") from error
    if "\0" in text:
        raise DocumentError(
            f"글이 아닌 자료가 들어 있습니다. 손상되었거나 BOM 없는 UTF-16일 수 있습니다. 읽는 형식: {READABLE}."
        )
    if not MARKUP.match(text):
        return Format.TEXT, Extracted(text)
    if "<HWPML" not in text[:PROLOGUE_LENGTH]:
        raise unsupported("HTML 또는 XML")
    from wonjang.documents.hwpx import read_hwpml

    return Format.HWPML, read_hwpml(data)
