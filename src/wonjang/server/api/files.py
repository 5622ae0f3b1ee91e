"""Uploads. Each waits on disk for its turn, and is then read in a process of its own."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import anyio
from anyio import to_process
from fastapi import Depends, Request, Response
from starlette.datastructures import FormData, UploadFile

from wonjang.agent.context import Attachment, quiet
from wonjang.checking.fixing import Fixed
from wonjang.checking.report import Report
from wonjang.errors import DocumentError, InputError, WonjangError
from wonjang.server import outputs
from wonjang.server.progress import Progress
from wonjang.server.routing import Routes, Shape, attachment, respond
from wonjang.server.site import Site
from wonjang.server.views import MarkedDocument

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
MOST_WORKERS = 8
MOST_WORKERS_EACH = 3  # so that one person's batch leaves room for the others
LONGEST_SECONDS = 600
LONGEST_NAME = 255
HEAD_START_SECONDS = 3  # for the server itself to warm up

routes = Routes("files")


class Workers:
    def __init__(self, site: Site) -> None:
        self._make = partial(outputs.make, site.home, site.sample)
        self._prepare = partial(outputs.prepare, site.home, site.sample)
        self._all, self._turns = anyio.Semaphore(MOST_WORKERS), anyio.CapacityLimiter(MOST_WORKERS)
        self._each: defaultdict[str, anyio.Semaphore] = defaultdict(lambda: anyio.Semaphore(MOST_WORKERS_EACH))

    async def start_one(self) -> None:
        """So that the first upload does not wait for imports. If this fails, that upload will say why."""
        await anyio.sleep(HEAD_START_SECONDS)
        with suppress(WonjangError, anyio.BrokenWorkerProcess):
            await to_process.run_sync(self._prepare, cancellable=True, limiter=self._turns)

    async def make(self, who: str, maker: outputs.Maker, file: UploadFile, as_of: str | None, tell: Progress) -> bytes:
        tell("차례를 기다리는 중")
        async with self._each[who], self._all:
            tell("문서를 읽는 중" if maker is outputs.text else "문서를 읽고 인용을 원문과 대조하는 중")
            name = (file.filename or "")[-LONGEST_NAME:].encode(errors="replace").decode()
            upload = outputs.Upload(await file.read(), name or None, as_of)
            try:
                with anyio.fail_after(LONGEST_SECONDS):
                    return await to_process.run_sync(self._make, maker, upload, cancellable=True, limiter=self._turns)
            except TimeoutError as error:
                raise DocumentError(
                    f"{LONGEST_SECONDS // 60}분 안에 끝내지 못했습니다. 나누어서 넣어 주세요."
                ) from error
            except anyio.BrokenWorkerProcess as error:
                raise DocumentError(
                    "파일을 읽다가 중단되었습니다. 파일이 손상되었거나 서버의 메모리가 모자랍니다."
                ) from error


async def _form(request: Request) -> AsyncIterator[FormData]:
    """As a dependency, it stays open until the response has been sent, streamed or not."""
    async with request.form(max_files=1, max_fields=4) as form:
        yield form


def _add(maker: outputs.Maker, result: Any, saved_as: str | None = None) -> None:
    async def endpoint(request: Request, form: Annotated[FormData, Depends(_form)]) -> Response:
        file, as_of = form.get("file"), form.get("as_of")
        if not isinstance(file, UploadFile) or isinstance(as_of, UploadFile) or not set(form) <= {"file", "as_of"}:
            raise InputError("multipart/form-data로 file에 파일 하나를, as_of에 기준일(선택)을 넣어 보내 주세요.")
        work = partial(request.app.state.workers.make, request.state.person.name, maker, file, as_of or None)
        if saved_as:
            return Response(await work(quiet), headers=attachment(saved_as), media_type=result)
        return await respond(request, work, streams=True)

    endpoint.__name__, endpoint.__doc__ = f"file_{maker.__name__}", maker.__doc__
    routes.raw("POST", f"/files/{maker.__name__}", Shape(result=result, streams=not saved_as, upload=True))(endpoint)


_add(outputs.check, Report)
_add(outputs.marked, MarkedDocument)
_add(outputs.fix, Fixed)
_add(outputs.text, Attachment)
_add(outputs.report, "text/html", "report.html")
_add(outputs.comments, DOCX, "comments.docx")
_add(outputs.repairs, DOCX, "repairs.docx")
