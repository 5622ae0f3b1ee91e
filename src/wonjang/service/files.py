"""Checks a file, and makes the reports and copies that go back to its author."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct, structs

from wonjang.checking.codes import Code
from wonjang.checking.report import Finding, Report, verdict_of
from wonjang.citations.forms import Span
from wonjang.documents.reading import Document, Format, read_document, read_file
from wonjang.errors import DocumentError, InputError
from wonjang.surrogates import showable

UNNAMED = "문서"
LONGEST_COVER_NOTE = 500  # characters; a file with pictures and no more text than this is taken for a scan


class CheckedFile(Struct, frozen=True):
    """`report.text` is the extracted text, in which every span counts."""

    document: Document
    report: Report
    data: bytes

    def html(self) -> str:
        """One page that needs nothing else. It gets passed on, so it does not name the file's folders."""
        from wonjang.reports.html import render_html

        return render_html(self.report, self.document.text, Path(self.document.name).name)

    def commented_docx(self) -> bytes:
        """A copy with a comment at each finding."""
        from wonjang.documents.docx_review import with_comments
        from wonjang.reports.comments import comments_on

        if self.document.format is not Format.DOCX:
            raise InputError(f"{self.document.name}: 메모를 단 사본은 DOCX 파일에서만 만들 수 있습니다.")
        return with_comments(self.data, comments_on(self.report, self.document.text))

    def revised_docx(self, replacements: Iterable[tuple[Span, str]]) -> bytes:
        """A copy in which each replacement is a tracked change, for the author to accept or reject."""
        from wonjang.documents.docx_review import with_tracked_changes

        if self.document.format is not Format.DOCX:
            raise InputError(f"{self.document.name}: DOCX 사본은 DOCX 파일에서만 만들 수 있습니다.")
        return with_tracked_changes(self.data, replacements)


def check_file(file: str | Path | bytes, name: str | None, check: Callable[[str], Report]) -> CheckedFile:
    data = file if isinstance(file, bytes) else read_file(Path(file))
    document = read_document(data, name or (UNNAMED if isinstance(file, bytes) else showable(file)))
    report = structs.replace(check(document.text), text=document.text)
    return CheckedFile(document, _admit_pictures(report, document) if document.pictures else report, data)


def _admit_pictures(report: Report, document: Document) -> Report:
    """A picture may be a scanned page with citations on it, so the file can neither pass nor be said to have none."""
    if not report.citations and len(document.text) <= LONGEST_COVER_NOTE:
        raise DocumentError(
            f"{document.name}: 글은 거의 없고 그림(스캔본)이 들어 있습니다. OCR로 글자를 입힌 PDF나 원본 문서를 넣어 주세요."
        )
    message = f"큰 그림 {document.pictures}개는 읽지 못했습니다. 그림 속에 인용이 있다면 검증되지 않았습니다."
    warnings = (*report.warnings, Finding.of(Code.PICTURES_UNREAD, message))
    return structs.replace(report, warnings=warnings, verdict=verdict_of(report.citations, report.uncited, warnings))
