"""What each recorded tool call showed the model: a list of hits, a body, or something unknown."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum, auto

from msgspec import Struct

from wonjang.auditing.transcripts import Called, Json

SHORTEST_BODY = 20
_ID_FIELDS = ("id", "doc_id", "document_id", "source_id", "url", "source", "ref")
_NAME_FIELDS = (*_ID_FIELDS, "title", "name", "citation")
_BODY_FIELDS = ("text", "body", "content", "page_content", "passages")
_FAILURE = re.compile(
    r"\W*(?:error|exception|traceback|not[ _]found|no results?|404|오류)|.{0,60}(?:찾을 수 없|결과가 없)", re.I
)


class Role(StrEnum):
    SEARCH = auto()
    READ = auto()
    ANSWER = auto()
    OTHER = auto()
    UNKNOWN = auto()


# The first row with a word of the tool's name decides: get_search_results lists, and does not read.
_ROLE_WORDS = (
    (Role.SEARCH, {"search", "requery", "query", "find", "list", "retrieve", "retriever", "검색"}),
    (Role.READ, {"read", "fetch", "open", "get", "view", "show", "load", "lookup", "조회"}),
    (Role.ANSWER, {"finalize", "final", "answer"}),
    (Role.OTHER, {"attest", "exclude", "think"}),
)


class Shown(Struct, frozen=True):
    """One source as a call showed it. `names` are what identifies it; a mere hit has no body."""

    ids: tuple[str, ...]
    names: tuple[str, ...]
    body: str = ""


def role_of(tool: str, declared: Mapping[str, Role]) -> Role:
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|검색|조회", tool)}
    return declared.get(tool) or next((role for role, known in _ROLE_WORDS if words & known), Role.UNKNOWN)


def has_failed(call: Called) -> bool:
    result = call.result
    if isinstance(result, Mapping):
        refused = result.get("kind") in ("refusal", "mandate") or str(result.get("type")).endswith("error")
        return refused or bool(result.get("error") or result.get("isError")) or not any(result.values())
    return not result or (isinstance(result, str) and bool(_FAILURE.match(result)))


def hits_of(call: Called) -> list[Shown]:
    """A hit that came with its body counts as read. A snippet does not."""
    if has_failed(call):
        return []
    return list(_records(call.result)) or [Shown((), (text,)) for text in _listed_text(call.result)]


def reading_of(call: Called) -> list[Shown]:
    body = "\n".join(strings(call.result))
    if has_failed(call) or len(body) < SHORTEST_BODY:
        return []
    asked = tuple(strings(call.arguments))
    records = list(_records(call.result))
    if len(records) > 1:
        return records
    ids, names = (records[0].ids, records[0].names) if records else ((), ())
    return [Shown((*asked, *ids), (" ".join(asked), *names), body)]


def strings(value: Json) -> Iterator[str]:
    if isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from strings(item)
    elif value is not None and not isinstance(value, bool):
        yield str(value)


def _listed_text(result: Json) -> Iterator[str]:
    """A wrapper such as {"query": …, "hits": []} lists nothing."""
    if isinstance(result, Mapping) and (lists := [value for value in result.values() if isinstance(value, list)]):
        result = lists
    return strings(result)


def _records(value: Json) -> Iterator[Shown]:
    if isinstance(value, Mapping) and (names := _fields(value, _NAME_FIELDS)) and not _holds_hits(value):
        body = "\n".join(strings([value.get(name) for name in _BODY_FIELDS]))
        yield Shown(_fields(value, _ID_FIELDS), names, body if len(body) >= SHORTEST_BODY else "")
    elif isinstance(value, Mapping | list):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _records(item)


def _holds_hits(record: Mapping[str, Json]) -> bool:
    return any(isinstance(record.get(name), list) for name in ("hits", "results", "documents", "items", "data"))


def _fields(record: Mapping[str, Json], names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(str(value) for name in names if isinstance(value := record.get(name), str | int) and value != "")
