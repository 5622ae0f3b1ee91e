"""Uploads. Each waits on disk for its turn, and is then read by a worker. Nothing of it is kept."""

from collections.abc import AsyncIterator, Callable
from datetime import date
from functools import partial
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from msgspec import Struct
from starlette.datastructures import FormData, UploadFile

from wonjang.agent.context import Attachment
from wonjang.checking.fixing import Fixed
from wonjang.checking.report import Report
from wonjang.documents.reading import read_document
from wonjang.errors import InputError
from wonjang.law.dates import read_day
from wonjang.progress import Progress, silent
from wonjang.server.routing import CHECKING, Routes, Shape, attachment, respond
from wonjang.server.views import MarkedDocument, mark_up
from wonjang.server.workers import Workers
from wonjang.service.files import UNNAMED, CheckedFile
from wonjang.service.office import Wonjang
from wonjang.surrogates import showable

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
LONGEST_NAME = 255

routes = Routes("files")


class Upload(Struct, frozen=True):
    data: bytes
    name: str
    as_of: date

    def checked(self, office: Wonjang) -> CheckedFile:
        return office.check_file(self.data, name=self.name, as_of=self.as_of)


def text(upload: Upload, _: Wonjang) -> Attachment:
    """The file's text, to attach to a question."""
    return Attachment(upload.name, read_document(upload.data, upload.name).text)


def check(upload: Upload, office: Wonjang) -> Report:
    """Checks every citation in a PDF, DOCX, HWP, HWPX or text file. Spans count in the report's `text`."""
    return upload.checked(office).report


def marked(upload: Upload, office: Wonjang) -> MarkedDocument:
    """The same check, laid out for a screen."""
    return mark_up(upload.checked(office))


def report(upload: Upload, office: Wonjang) -> bytes:
    """The same check, as one HTML page."""
    return upload.checked(office).html().encode()


def comments(upload: Upload, office: Wonjang) -> bytes:
    """A copy of a DOCX with a comment at each finding."""
    return upload.checked(office).commented_docx()


def fix(upload: Upload, office: Wonjang) -> Fixed:
    """The file's text with its faults repaired, and each change with its reason."""
    return office.fix(text(upload, office).text, as_of=upload.as_of)


def repairs(upload: Upload, office: Wonjang) -> bytes:
    """A copy of a DOCX with each repair as a tracked change."""
    return upload.checked(office).revised_docx((change.span, change.after) for change in fix(upload, office).changes)


async def _form(request: Request) -> AsyncIterator[FormData]:
    """As a dependency, it stays open until the response has been sent, streamed or not."""
    async with request.form(max_files=1, max_fields=4) as form:
        yield form


def _add_route(make: Callable[[Upload, Wonjang], Any], result: Any, saved_as: str | None = None) -> None:
    async def endpoint(request: Request, form: Annotated[FormData, Depends(_form)]) -> Response:
        file, as_of = form.get("file"), form.get("as_of")
        if not isinstance(file, UploadFile) or isinstance(as_of, UploadFile) or not set(form) <= {"file", "as_of"}:
            raise InputError("multipart/form-data로 file에 파일 하나를, as_of에 기준일(선택)을 넣어 보내 주세요.")
        name, day = showable(file.filename or UNNAMED)[-LONGEST_NAME:], read_day(as_of or None)
        workers: Workers = request.app.state.workers

        async def work(tell: Progress) -> bytes:
            async with workers.turn(request.state.person.name, tell):
                tell("문서를 읽는 중" if make is text else CHECKING)
                return await workers.run(partial(make, Upload(await file.read(), name, day)))

        if saved_as:
            return Response(await work(silent), headers=attachment(saved_as), media_type=result)
        return await respond(request, work, streams=True)

    endpoint.__name__, endpoint.__doc__ = f"file_{make.__name__}", make.__doc__
    routes.raw("POST", f"/files/{make.__name__}", Shape(result=result, streams=not saved_as, upload=True))(endpoint)


_add_route(text, Attachment)
_add_route(check, Report)
_add_route(marked, MarkedDocument)
_add_route(report, "text/html", "report.html")
_add_route(comments, DOCX, "comments.docx")
_add_route(fix, Fixed)
_add_route(repairs, DOCX, "repairs.docx")
