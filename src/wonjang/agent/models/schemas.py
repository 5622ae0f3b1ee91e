"""The small part of JSON Schema that every provider accepts.

Every string and list is bounded, or a small model under constrained decoding runs on until its tokens are spent.
"""

from collections.abc import Iterable

from wonjang.agent.models.interface import Json


def record(**fields: Json) -> Json:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def text(longest: int) -> Json:
    return {"type": "string", "maxLength": longest}


def one_of(values: Iterable[str]) -> Json:
    return {"type": "string", "enum": list(values)}


def several(item: Json, most: int, least: int = 0) -> Json:
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}
