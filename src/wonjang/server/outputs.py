"""What is made of an uploaded file. This runs in a worker process, so that no file can slow or crash the server."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

from msgspec import Struct, json

from wonjang.agent.context import Attachment
from wonjang.documents.reading import Document, read_document
from wonjang.server.offices import Offices
from wonjang.server.views import mark_up
from wonjang.service.files import UNNAMED, CheckedFile
from wonjang.service.office import Wonjang


class Upload(Struct, frozen=True):
    data: bytes
    name: str | None
    as_of: str | None


Maker = Callable[[Wonjang, Upload], bytes]


def make(home: Path, sample: bool, maker: Maker, upload: Upload) -> bytes:
    prepare(home, sample)
    return maker(_offices(home, sample).current, upload)


def prepare(home: Path, sample: bool) -> None:
    _offices(home, sample).refresh()


def text(_: Wonjang, upload: Upload) -> bytes:
    """The file's text, to attach to a question."""
    document = _read(upload)
    return json.encode(Attachment(document.name, document.text))


def check(office: Wonjang, upload: Upload) -> bytes:
    """Checks every citation in a PDF, DOCX, HWP, HWPX or text file. Spans count in the report's `text`."""
    return json.encode(_checked(office, upload).report)


def marked(office: Wonjang, upload: Upload) -> bytes:
    """The same check, laid out for a screen."""
    return json.encode(mark_up(_checked(office, upload)))


def report(office: Wonjang, upload: Upload) -> bytes:
    """The same check, as one HTML page."""
    return _checked(office, upload).html().encode()


def comments(office: Wonjang, upload: Upload) -> bytes:
    """A copy of a DOCX with a comment at each finding."""
    return _checked(office, upload).commented_docx()


def fix(office: Wonjang, upload: Upload) -> bytes:
    """The file's text with its faults repaired, and each change with its reason."""
    return json.encode(office.fix(_read(upload).text, as_of=upload.as_of))


def repairs(office: Wonjang, upload: Upload) -> bytes:
    """A copy of a DOCX with each repair as a tracked change."""
    checked = _checked(office, upload)
    fixed = office.fix(checked.document.text, as_of=upload.as_of)
    return checked.revised_docx((change.span, change.after) for change in fixed.changes)


def _read(upload: Upload) -> Document:
    return read_document(upload.data, upload.name or UNNAMED)


def _checked(office: Wonjang, upload: Upload) -> CheckedFile:
    return office.check_file(upload.data, name=upload.name, as_of=upload.as_of)


@cache
def _offices(home: Path, sample: bool) -> Offices:
    return Offices(home, sample)
