"""Turns what a retriever returns into hits, which a model may see, and bodies, which it must ask for."""

import hashlib
import math
import re
import textwrap
from collections.abc import Mapping

from msgspec import Struct

from wonjang.citations.sentences import sentence_spans
from wonjang.errors import InputError
from wonjang.evidence.sources import Hit, Passage, Source
from wonjang.surrogates import showable

ID_FIELDS = ("id", "_id", "id_", "source", "url")
BODY_FIELDS = ("text", "body", "content", "page_content")
NESTS = ("metadata", "payload", "_source")
LONGEST_TITLE = 120  # anything longer is a body under another name
LONGEST_SENTENCE = 1000  # past this the text has no punctuation to go by
SHORTEST_PASSAGE = 16  # a heading alone must not pass for a reading
_TAKES_BACK = re.compile(r"다만|단,|그러나|하지만|(?:However|But|Except|Unless|Provided)\b")


class Retrieved(Struct, frozen=True):
    hit: Hit
    key: object  # the id as the retriever gave it, which is what its read function expects
    body: str | None
    url: str


def read_result(result: object) -> Retrieved:
    """Takes a document, or a pair of one and its score. Other fields are never shown."""
    match result:
        case [document, score] if field(result, *ID_FIELDS, *BODY_FIELDS) is None:
            pass
        case _:
            document, score = result, field(result, "score", "_score")
    key = next((key for name in ID_FIELDS if (key := field(document, name)) not in (None, "")), None)
    body = body_of(document)
    if key is None and body is None:
        raise InputError(f"검색 함수가 돌려준 항목({type(document).__name__})에 id도 본문도 없습니다.")
    source_id = hashlib.sha256(str(body).encode()).hexdigest()[:8] if key is None else showable(key)
    title = showable(field(document, "title") or source_id)[:LONGEST_TITLE]
    return Retrieved(Hit(source_id, title, _score(score, source_id)), key, body, showable(field(document, "url") or ""))


def field(document: object, *names: str) -> object:
    """The first that is set. Frameworks keep some fields on the document and others one level down."""
    holders = (document, *(_own_field(document, nest) for nest in NESTS))
    values = (_own_field(holder, name) for name in names for holder in holders)
    return next((value for value in values if value is not None and not callable(value)), None)


def body_of(document: object) -> str | None:
    bodies = (document, *(field(document, name) for name in BODY_FIELDS))
    return next((showable(body) for body in bodies if isinstance(body, str)), None)


def as_source(retrieved: Retrieved, document: object) -> Source:
    """A read function may return a `Source` of its own, to set the passages, the version or a caveat."""
    hit = retrieved.hit
    if isinstance(document, Source):
        if document.id != hit.id:
            raise InputError(f"읽기 함수가 {hit.id} 대신 {document.id}을(를) 돌려주었습니다.")
        return document
    text = body_of(document)
    if text is None and document is not None:
        raise InputError(
            f"읽기 함수가 {hit.id}의 본문으로 돌려준 {type(document).__name__}은(는) 읽을 수 없습니다. "
            f"문자열이나, {', '.join(BODY_FIELDS)} 가운데 하나가 있는 문서여야 합니다."
        )
    passages = tuple(map(Passage, split_passages(text or "")))
    url = showable(field(document, "url") or retrieved.url)
    caveat = None if passages else "본문이 비어 있습니다."
    return Source(hit.id, hit.id, hit.title, text or "", passages, url=url, caveat=caveat)


def split_passages(text: str) -> list[str]:
    """Sentences, each with the heading before it and the exception after it."""
    passages: list[str] = []
    for start, end in sentence_spans(text):
        sentence = " ".join(text[start:end].split())
        if passages and (len(passages[-1]) < SHORTEST_PASSAGE or _TAKES_BACK.match(sentence)):
            sentence = f"{passages.pop()} {sentence}"
        passages += textwrap.wrap(sentence, LONGEST_SENTENCE) if len(sentence) > LONGEST_SENTENCE else [sentence]
    if len(passages) > 1 and len(passages[-1]) < SHORTEST_PASSAGE:
        passages[-2:] = [" ".join(passages[-2:])]
    return passages


def _score(score: object, source_id: str) -> float | None:
    """NaN, as from a zero vector, is below no threshold and above none, so rank decides."""
    try:
        return None if score is None or math.isnan(number := float(score)) else number  # type: ignore[arg-type]
    except (TypeError, ValueError) as error:
        raise InputError(f"검색 결과 {source_id}의 score가 숫자가 아닙니다.") from error


def _own_field(holder: object, name: str) -> object:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
