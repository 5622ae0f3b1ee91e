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
    r"\W*(?:\w*(?:error|exception)|traceback|failed|unable to|could ?n.?t|no results?|404|50\d [A-Z]|오류)"
    r"|.{0,60}(?:찾을 수 없|결과가 없|실패했|오류가 발생|not[ _]found|timed out|unavailable|access denied)",
    re.I,
)
_ARTICLE_ARGUMENT = re.compile(r"article|^jo(?:_|$)|^조", re.I)
_PARAGRAPH = re.compile(r"[^\n]{200}")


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


def role_of(call: Called, declared: Mapping[str, Role | str]) -> Role:
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+|검색|조회", call.tool)}
    lists = isinstance(call.result, Mapping) and isinstance(call.result.get("hits"), list)
    named = (role for role, known in _ROLE_WORDS if words & known)
    return Role(declared.get(call.tool) or next(named, Role.SEARCH if lists else Role.UNKNOWN))


def has_failed(call: Called) -> bool:
    result = call.result
    if isinstance(result, Mapping):
        refused = result.get("kind") in ("refusal", "mandate") or False in (result.get("success"), result.get("ok"))
        failed = str(result.get("type")).endswith("error") or result.get("status") in ("error", "failed", "not_found")
        return bool(refused or failed or result.get("error") or result.get("isError")) or not any(result.values())
    return not result or (isinstance(result, str) and bool(_FAILURE.match(result)))


def hits_of(call: Called) -> list[Shown]:
    """A hit that came with its body counts as read. A snippet does not."""
    if has_failed(call):
        return []
    return list(_records(call.result)) or [Shown((), (text,)) for text in _listed_text(call.result)]


def may_hide_bodies(call: Called) -> bool:
    """Whether a search could have shown bodies that its record does not set apart, or does not hold at all."""
    if call.result is None:
        return call.tool.endswith("_call")  # a provider's own search
    if isinstance(call.result, list) and any(
        isinstance(hit, Mapping) and "encrypted_content" in hit for hit in call.result
    ):
        return True
    return any(not hit.ids and not hit.body and _PARAGRAPH.search("\n".join(hit.names)) for hit in hits_of(call))


def reading_of(call: Called) -> list[Shown]:
    result = call.result
    # A record's id, title and address are not its body, however long.
    told = (
        [value for name, value in result.items() if name not in _NAME_FIELDS] if isinstance(result, Mapping) else result
    )
    if has_failed(call) or sum(map(len, strings(told))) < SHORTEST_BODY:
        return []
    records = list(_records(result))
    if len(records) > 1:
        return records
    ids, names = (records[0].ids, records[0].names) if records else ((), ())
    asked = (*strings(call.arguments), *ids)
    return [Shown(asked, (_as_citation(call.arguments), *names), "\n".join(strings(result)))]


def _as_citation(arguments: Json) -> str:
    """{"article": 26, "law": "…법"} asks for …법 제26조."""
    if not isinstance(arguments, Mapping):
        return " ".join(strings(arguments))
    articles = [value for name, value in arguments.items() if _ARTICLE_ARGUMENT.search(name)]
    others = strings([value for value in arguments.values() if value not in articles])
    return " ".join([*others, *(re.sub(r"^(\d+)(?=$|의)", r"제\1조", article) for article in strings(articles))])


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
