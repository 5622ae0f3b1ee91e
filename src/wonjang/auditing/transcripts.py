"""Recorded conversations, in OpenAI's two formats and Anthropic's, as one list of steps."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from wonjang.errors import InputError

Json = Any

_OTHER_FORMAT = "OpenAI 또는 Anthropic 형식의 메시지 목록(role과 content가 있는 객체의 배열)이 아닙니다."


class Asked(Struct, frozen=True):
    text: str


class Said(Struct, frozen=True):
    text: str


class Called(Struct, frozen=True):
    """`result` is parsed where it was JSON. It is None if the call failed or no result was recorded."""

    id: str
    tool: str
    arguments: Json
    result: Json = None


class _Returned(Struct, frozen=True):
    id: str
    result: Json


Step = Asked | Said | Called


def read_transcripts(text: str) -> list[list[Step]]:
    """Takes a list of messages, a request that holds one, or a list or JSON Lines of either."""
    try:
        documents = _documents(text)
        if len(documents) == 1 and isinstance(documents[0], list):
            documents = documents[0]
        if all(_is_message(document) for document in documents):
            documents = [documents]
        conversations = [_paired(_messages(document)) for document in documents]
    except RecursionError as error:
        raise InputError("대화 기록의 JSON이 너무 깊게 중첩되어 있습니다.") from error
    if not any(conversations):
        raise InputError(_OTHER_FORMAT)
    return conversations


def parsed(content: Json) -> Json:
    """Tools' arguments and results are mostly JSON inside a string."""
    if isinstance(content, str) and content.lstrip()[:1] in ("{", "["):
        try:
            return json.loads(content)
        except ValueError:
            pass
    return content


def _documents(text: str) -> list[Json]:
    decoder, documents, position = json.JSONDecoder(), [], 0
    while (position := json.decoder.WHITESPACE.match(text, position).end()) < len(text):  # type: ignore[attr-defined]
        try:
            document, position = decoder.raw_decode(text, position)
        except ValueError as error:
            raise InputError(f"대화 기록을 JSON으로 읽을 수 없습니다: {error}") from error
        documents.append(document)
    if not documents:
        raise InputError("대화 기록이 비어 있습니다.")
    return documents


def _is_message(item: Json) -> bool:
    return isinstance(item, Mapping) and ("role" in item or "type" in item) and "messages" not in item


def _messages(document: Json) -> list[Mapping[str, Json]]:
    if isinstance(document, Mapping):
        lists = [document.get(key) for key in ("messages", "input", "output")]
        match document:
            case {"choices": [{"message": reply}, *_]}:
                lists.append([reply])
        document = [message for messages in lists if isinstance(messages, list) for message in messages]
    if not isinstance(document, list) or not document or not all(map(_is_message, document)):
        raise InputError(_OTHER_FORMAT)
    return document


def _paired(messages: list[Mapping[str, Json]]) -> list[Step]:
    """Puts each result with its call. Some servers reuse ids, so the latest call of that id takes it."""
    steps: list[Step] = []
    waiting: dict[str, tuple[int, Called]] = {}
    for step in (step for message in messages for step in _steps(message)):
        if not isinstance(step, _Returned):
            if isinstance(step, Called):
                waiting[step.id] = (len(steps), step)
            steps.append(step)
        elif step.id in waiting:
            place, call = waiting.pop(step.id)
            steps[place] = replace(call, result=step.result)
    return steps


def _steps(message: Mapping[str, Json]) -> Iterator[Step | _Returned]:
    role, content = message.get("role"), message.get("content")
    if role in ("tool", "function"):
        yield _Returned(str(message.get("tool_call_id")), _result(content))
    elif role in ("user", "assistant", "system", "developer"):
        for block in content if isinstance(content, list) else [content]:
            if (text := _text(block)) is not None:
                yield Said(text) if role == "assistant" else Asked(text)
            elif isinstance(block, Mapping):
                yield from _tool_block(block)
        older = message.get("function_call")  # the form before tool calls had ids
        calls = [{"function": older}] if older else message.get("tool_calls")
        for call in calls if isinstance(calls, list) else ():
            if not isinstance(call, Mapping) or not isinstance(function := call.get("function"), Mapping):
                raise InputError("tool_calls의 항목에 function 객체가 없습니다.")
            yield Called(str(call.get("id")), str(function.get("name")), parsed(function.get("arguments")))
    elif role is None:
        yield from _tool_block(message)


def _tool_block(block: Mapping[str, Json]) -> Iterator[Called | _Returned]:
    kind = str(block.get("type"))
    if kind.endswith("tool_use"):
        yield Called(str(block.get("id")), str(block.get("name")), block.get("input"))
    elif kind.endswith("tool_result"):
        yield _Returned(str(block.get("tool_use_id")), None if block.get("is_error") else _result(block.get("content")))
    elif kind == "function_call_output":
        yield _Returned(str(block.get("call_id")), _result(block.get("output")))
    elif kind.endswith("_call"):
        call_id = str(block.get("call_id") or block.get("id"))
        yield Called(
            call_id, str(block.get("name") or kind), parsed(block.get("arguments")), _result(block.get("output"))
        )


def _result(content: Json) -> Json:
    if isinstance(content, list) and content and None not in (texts := [_text(block) for block in content]):
        return parsed(texts[0]) if len(texts) == 1 else [parsed(text) for text in texts]
    return parsed(content)


def _text(block: Json) -> str | None:
    if isinstance(block, Mapping) and block.get("type") in ("text", "input_text", "output_text"):
        block = block.get("text")
    return block if isinstance(block, str) else None
