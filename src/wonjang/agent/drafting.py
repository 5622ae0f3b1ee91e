"""The two things that a model is asked in the fixed flow: what to search for, and the draft."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from wonjang.agent.consulting import Consultation
from wonjang.agent.draft import Draft
from wonjang.agent.models.interface import Failure, Json
from wonjang.agent.models.schemas import one_of, record, several, text
from wonjang.evidence.ledger import Claim, Entry, Ledger

MOST_CLAIMS = 6
MOST_SOURCES = 3  # of one claim
MOST_QUERIES = 3
LONGEST_QUERY = 150
# Words, because a model's own figures are no finer than this and not every provider can bound a number.
RATINGS = {"high": 1.0, "medium": 0.6, "low": 0.2}


class _Expected(Struct):
    queries: tuple[str, ...]


def expect_provisions(consultation: Consultation, briefing: Json) -> tuple[str, ...] | Failure:
    """The provisions that the model expects to exist, in its own words. They are only ever searched for."""
    schema = record(queries=several(text(LONGEST_QUERY), MOST_QUERIES))
    expected = consultation.ask("expect", briefing, schema, _Expected, tries=1)
    if isinstance(expected, Failure):
        return expected
    return tuple(query[:LONGEST_QUERY] for query in expected.queries[:MOST_QUERIES] if query.strip())


class _Drafted(Struct):
    claims: Annotated[tuple[Claim, ...], Meta(max_length=4 * MOST_CLAIMS)]
    unverified: tuple[str, ...] = ()
    self_rating: Literal["high", "medium", "low"] | None = None


def draft_with_model(consultation: Consultation, briefing: Json, ledger: Ledger) -> Draft | Failure:
    """Shows the model every citable passage, which is what makes a read by the gate a reading.

    A server that ignores the schema can still name another id. That is left to the review, which repairs or drops it.
    """
    if not ledger.active:
        return Draft()
    ids = one_of(entry.id for entry in ledger.active)
    return request_draft(consultation, briefing, [as_evidence(entry) for entry in ledger.active], ids)


def as_evidence(entry: Entry) -> Json:
    source = entry.source
    return {"id": entry.id, "source": f"{source.ref} {source.title}", "passages": [one.text for one in entry.citable]}


def request_draft(consultation: Consultation, briefing: Json, evidence: list[Json], id_schema: Json) -> Draft | Failure:
    # The quote comes before the sentence, so that the sentence is written from it.
    claim = record(evidence=several(id_schema, MOST_SOURCES, least=1), quote=text(200), text=text(300))
    schema = record(claims=several(claim, MOST_CLAIMS), unverified=several(text(60), 3), self_rating=one_of(RATINGS))
    drafted = consultation.ask("draft", {"evidence": evidence} | briefing, schema, _Drafted)
    if isinstance(drafted, Failure):
        return drafted
    return Draft(drafted.claims, drafted.unverified, drafted.self_rating and RATINGS[drafted.self_rating])
