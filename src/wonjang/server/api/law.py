"""Searching, checking and asking."""

from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from opentelemetry import trace

from wonjang.agent.answer import Answer
from wonjang.agent.context import Attachment
from wonjang.checking.citers import CitedBy
from wonjang.checking.fixing import Fixed
from wonjang.checking.report import Report
from wonjang.corpus.schema import CorpusStatus
from wonjang.server.routing import Body, Call, Day, IdempotencyKey, Routes
from wonjang.service.office import MOST_HITS, Wonjang
from wonjang.service.showing import Shown
from wonjang.settings import NO_MODEL

Count = Annotated[int, Meta(ge=1, le=MOST_HITS)]

routes = Routes("law")


class SearchRequest(Body, frozen=True):
    query: str
    as_of: Day = None
    kind: Literal["statute", "decision"] | None = None
    k: Count = 10


class Listed(Struct, frozen=True):
    ref: str
    title: str
    score: float
    warning: str | None


class Hits(Struct, frozen=True):
    hits: tuple[Listed, ...]


class ShowRequest(Body, frozen=True):
    ref: str
    as_of: Day = None


class CitedByRequest(Body, frozen=True):
    ref: str
    limit: Count = 20


class FixRequest(Body, frozen=True):
    text: str
    as_of: Day = None


class CheckRequest(FixRequest, frozen=True):
    """With `support` off, only existence and fields are checked."""

    support: bool = True


class MemoRequest(Body, frozen=True):
    """The office's settings choose the model. With `quote_only`, no model drafts."""

    question: str
    as_of: Day = None
    matter: str | None = None
    parties: Annotated[tuple[Annotated[str, Meta(max_length=100)], ...], Meta(max_length=200)] = ()
    files: tuple[Attachment, ...] = ()
    quote_only: bool = False


class AskRequest(MemoRequest, frozen=True):
    """`deep` turns the research loop on or off. By default the question decides."""

    deep: bool | None = None


@routes.route("GET", "/corpus")
def corpus(call: Call) -> CorpusStatus:
    """What this server holds."""
    return call.office.corpus.status


@routes.route("POST", "/search")
def search(call: Call, body: SearchRequest) -> Hits:
    """Ranks statutes and decisions."""
    hits = call.office.search(body.query, as_of=body.as_of, kind=body.kind, k=body.k)
    return Hits(tuple(Listed(str(hit.ref), hit.title, hit.score, hit.warning) for hit in hits))


@routes.route("POST", "/show")
def show(call: Call, body: ShowRequest) -> Shown:
    """The text of one provision or decision, or the contents of one law."""
    return call.office.show(body.ref, as_of=body.as_of)


@routes.route("POST", "/cited-by")
def cited_by(call: Call, body: CitedByRequest) -> CitedBy:
    """The held decisions that cite a case or an article."""
    return call.office.cited_by(body.ref, limit=body.limit)


@routes.route("POST", "/check", streams=True)
def check(call: Call, body: CheckRequest) -> Report:
    """Checks every citation in a text. Nothing is stored."""
    return call.on_text(body.text, partial(Wonjang.check, text=body.text, as_of=body.as_of, support=body.support))


@routes.route("POST", "/fix", streams=True)
def fix(call: Call, body: FixRequest) -> Fixed:
    """Repairs a text's faults with the sources' own words. Nothing is stored."""
    return call.on_text(body.text, partial(Wonjang.fix, text=body.text, as_of=body.as_of))


@routes.route("POST", "/ask", streams=True)
def ask(call: Call, body: AskRequest, key: IdempotencyKey = None) -> Answer:
    """Answers from evidence that was read, and files the answer as a proposal. Needs `asker`."""
    return _traced(call.office.ask(body.question, deep=body.deep, key=key, **_setting(call, body)))


@routes.route("POST", "/memo", streams=True)
def memo(call: Call, body: MemoRequest, key: IdempotencyKey = None) -> Answer:
    """Writes a memo, issue by issue, and files it as a proposal. Needs `asker`."""
    return _traced(call.office.memo(body.question, key=key, **_setting(call, body)))


def _setting(call: Call, body: MemoRequest) -> dict[str, Any]:
    return {
        "as_of": body.as_of,
        "model": NO_MODEL if body.quote_only else None,
        "files": body.files,
        "matter": body.matter,
        "parties": body.parties,
        "person": call.person,
        "progress": call.progress,
    }


def _traced(answer: Answer) -> Answer:
    """Only ids, fixed words and numbers enter a trace."""
    trace.get_current_span().set_attributes(
        {
            "wonjang.decision_id": answer.decision_id,
            "wonjang.route": answer.route.value,
            "wonjang.confidence": answer.confidence,
            "gen_ai.usage.input_tokens": sum(each.input_tokens for each in answer.model_calls),
            "gen_ai.usage.output_tokens": sum(each.output_tokens for each in answer.model_calls),
        }
    )
    return answer
