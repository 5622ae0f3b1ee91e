"""The decision log, for `auditor` and `admin`."""

from collections.abc import Iterator
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Annotated

from fastapi import Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from msgspec import Struct

from wonjang.documents.limits import MEGABYTE
from wonjang.policy.calibration import Calibration
from wonjang.server.routing import Body, Call, Routes, Shape, attachment
from wonjang.substrate.audit import MOST_SHOWN, Replay
from wonjang.substrate.checkpoints import Checkpoint
from wonjang.substrate.records import Record
from wonjang.substrate.verification import Verification

JSON_LINES = "application/jsonl"

routes = Routes("log")


class Records(Struct, frozen=True):
    """Oldest first. For the page before, pass the first `seq` as `before`."""

    records: list[Record]


class VerifyRequest(Body, frozen=True):
    """Checkpoints that were kept elsewhere expose a log that was rolled back."""

    checkpoints: tuple[Checkpoint, ...] = ()


@routes.route("GET", "/log")
def show_log(
    call: Call,
    decision_id: str | None = None,
    before: Annotated[int | None, Query(ge=1, le=2**53)] = None,
    limit: Annotated[int, Query(ge=1, le=MOST_SHOWN)] = 50,
) -> Records:
    """The latest records, or all of one decision's."""
    return Records(call.office.desk.log.show(call.person, decision_id, before=before, limit=limit))


@routes.route("POST", "/log/verify", streams=True)
def verify_log(call: Call, body: VerifyRequest) -> Verification:
    """Walks the whole chain."""
    return call.office.desk.log.verify(call.person, body.checkpoints)


@routes.route("GET", "/log/checkpoint")
def checkpoint(call: Call) -> Checkpoint:
    """A signed statement of where the log ends."""
    return call.office.desk.log.checkpoint(call.person)


@routes.route("GET", "/log/calibration")
def calibration(call: Call) -> Calibration:
    """The threshold for automatic approval that past reviews would justify. It changes nothing."""
    return call.office.desk.log.calibrate(call.person)


@routes.route("POST", "/proposals/{decision_id}/replay")
def replay(call: Call, decision_id: str) -> Replay:
    """Reruns the deterministic steps on the recorded draft."""
    return call.office.desk.log.replay(call.person, decision_id)


def _scratch() -> Iterator[IO[bytes]]:
    with TemporaryFile() as file:
        yield file


@routes.raw("GET", "/log/export", Shape(result=JSON_LINES))
def export_log(request: Request, file: Annotated[IO[bytes], Depends(_scratch)]) -> Response:
    """A signed checkpoint, then every record."""
    # Through a file, so that a slow download holds no database connection.
    lines = request.app.state.offices.current.desk.log.export(request.state.person)
    file.writelines(f"{line}\n".encode() for line in lines)
    file.seek(0)
    return StreamingResponse(iter(partial(file.read, MEGABYTE), b""), 200, attachment("log.jsonl"), JSON_LINES)
