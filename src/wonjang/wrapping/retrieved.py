"""Turns what a retriever returns into hits, which a model may see, and bodies, which it must ask for."""

import re
import textwrap
from collections.abc import Mapping

from msgspec import Struct

from wonjang.citations.sentences import sentence_spans
from wonjang.errors import InputError
from wonjang.evidence.sources import Hit, Passage, Source

BODY_FIELDS = ("text", "body", "content", "page_content")
LONGEST_TITLE = 120  # anything longer is a body under another name
LONGEST_SENTENCE = 1000  # past this the text has no punctuation to go by
SHORTEST_PASSAGE = 16  # a heading alone must not pass for a reading
_TAKES_BACK = re.compile(r"다만|단,|그러나|하지만|(?:However|But|Except|Unless|Provided)\b")


class Retrieved(Struct, frozen=True):
    hit: Hit
    body: str | None
    url: str


def read_result(result: object) -> Retrieved:
    """Takes a mapping or an object with an `id`, or a pair of one and its score. Other fields are never shown."""
    document, score = result if type(result) is tuple and len(result) == 2 else (result, field(result, "score"))
    source_id = field(document, "id")
    if source_id in (None, ""):
        raise InputError(f"검색 함수가 돌려준 항목({type(document).__name__})에 id가 없습니다.")
    title = str(field(document, "title") or source_id)[:LONGEST_TITLE]
    try:
        hit = Hit(str(source_id), title, None if score is None else float(score))  # type: ignore[arg-type]
    except (TypeError, ValueError) as error:
        raise InputError(f"검색 결과 {source_id}의 score가 숫자가 아닙니다.") from error
    return Retrieved(hit, body_of(document), str(field(document, "url") or ""))


def field(document: object, name: str) -> object:
    """Frameworks keep some fields on the document and others in its `metadata`."""
    for holder in (document, _own_field(document, "metadata")):
        value = _own_field(holder, name)
        if value is not None and not callable(value):
            return value
    return None


def body_of(document: object) -> str | None:
    if isinstance(document, str):
        return document
    return next((body for name in BODY_FIELDS if isinstance(body := field(document, name), str)), None)


def as_source(retrieved: Retrieved, document: object) -> Source:
    """A read function may return a `Source` of its own, to set the passages, the version or a caveat."""
    hit = retrieved.hit
    if isinstance(document, Source):
        if document.id != hit.id:
            raise InputError(f"읽기 함수가 {hit.id} 대신 {document.id}을(를) 돌려주었습니다.")
        return document
    text = body_of(document)
    if text is None and document is not None:
        raise InputError(f"읽기 함수가 돌려준 {hit.id}에 본문({', '.join(BODY_FIELDS)} 가운데 하나)이 없습니다.")
    passages = tuple(map(Passage, split_passages(text or "")))
    url = str(field(document, "url") or retrieved.url)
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


def _own_field(holder: object, name: str) -> object:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
