"""The review queue. The desk decides what each person may see and do."""

from typing import Annotated

from fastapi import Query, Request, Response
from msgspec import Meta, Struct

from wonjang.errors import ConflictError
from wonjang.server.api.files import DOCX
from wonjang.server.routing import Body, Call, Routes, Shape, attachment
from wonjang.server.views import Detail, Summary, detail_of
from wonjang.service.memo import to_docx
from wonjang.substrate.decisions import State
from wonjang.substrate.desk import MOST_LISTED

PAGE = 50

routes = Routes("proposals")


class Proposals(Struct, frozen=True):
    """Newest first. For the next page, pass the last id as `before`."""

    proposals: tuple[Summary, ...]


class Matter(Body, frozen=True):
    matter: str


class MatterPage(Matter, frozen=True):
    state: State | None = None
    before: str | None = None
    limit: Annotated[int, Meta(ge=1, le=MOST_LISTED)] = PAGE


class Ruling(Body, frozen=True):
    """`hash` is that of the proposal that was read."""

    hash: str
    note: str = ""


class Edit(Body, frozen=True):
    hash: str
    text: str


class ErasedIds(Struct, frozen=True):
    erased: list[str]


@routes.route("GET", "/proposals")
def list_proposals(
    call: Call,
    state: State | None = None,
    before: str | None = None,
    limit: Annotated[int, Query(ge=1, le=MOST_LISTED)] = PAGE,
) -> Proposals:
    """Those that the caller may see."""
    found = call.office.desk.decisions(call.person, state=state, before=before, limit=limit)
    return Proposals(tuple(map(Summary.of, found)))


@routes.route("POST", "/matter/proposals")
def list_matter(call: Call, body: MatterPage) -> Proposals:
    """Those of one matter that the caller may see."""
    desk = call.office.desk
    found = desk.decisions(call.person, state=body.state, matter=body.matter, before=body.before, limit=body.limit)
    return Proposals(tuple(map(Summary.of, found)))


@routes.route("GET", "/proposals/{decision_id}")
def show_proposal(call: Call, decision_id: str) -> Detail:
    """With its text, evidence, read trail and confidence, as far as the policy lets the caller see them."""
    return detail_of(call.office.desk.get(call.person, decision_id))


@routes.raw("GET", "/proposals/{decision_id}/docx", Shape(result=DOCX))
def download_memo(request: Request, decision_id: str) -> Response:
    """A memo as a Word document."""
    answer = detail_of(request.app.state.offices.current.desk.get(request.state.person, decision_id)).answer
    if answer is None or not answer.issues:
        raise ConflictError("메모가 아니거나, 본문을 볼 수 없는 결정입니다.")
    return Response(to_docx(answer), headers=attachment("memo.docx"), media_type=DOCX)


@routes.route("POST", "/proposals/{decision_id}/approve")
def approve(call: Call, decision_id: str, body: Ruling) -> Detail:
    """Approves and applies it, once. The same person may safely retry. Needs `reviewer`, or the action's own role."""
    return detail_of(call.office.desk.approve(call.person, decision_id, body.hash, body.note))


@routes.route("POST", "/proposals/{decision_id}/decline")
def decline(call: Call, decision_id: str, body: Ruling) -> Detail:
    """Needs `reviewer`, or the action's own role."""
    return detail_of(call.office.desk.decline(call.person, decision_id, body.hash, body.note))


@routes.route("POST", "/proposals/{decision_id}/edit")
def edit(call: Call, decision_id: str, body: Edit) -> Detail:
    """Verifies the edited text as a new proposal, and returns that. If it is rejected, the old one stands."""
    return detail_of(call.office.desk.edit(call.person, decision_id, body.hash, body.text))


@routes.route("POST", "/proposals/{decision_id}/erase")
def erase_proposal(call: Call, decision_id: str) -> ErasedIds:
    """Erases its text for good, and that of its corrections. The log stays whole. Needs `admin`."""
    return ErasedIds(call.office.desk.log.erase(call.person, decision_id))


@routes.route("POST", "/matter/erase")
def erase_matter(call: Call, body: Matter) -> ErasedIds:
    """Erases all of a matter's text for good. Needs `admin`."""
    return ErasedIds(call.office.desk.log.erase(call.person, matter=body.matter))
