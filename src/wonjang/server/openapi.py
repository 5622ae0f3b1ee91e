"""The OpenAPI document. FastAPI describes paths and parameters, and msgspec the bodies and replies."""

from collections.abc import Mapping
from typing import Any

import msgspec
from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi

from wonjang.server.problems import Problem
from wonjang.server.progress import EVENT_STREAM
from wonjang.server.routing import JSON, Shape

_BINARY = {"type": "string", "format": "binary"}
_FORM = {
    "type": "object",
    "required": ["file"],
    "additionalProperties": False,
    "properties": {"file": _BINARY, "as_of": {"type": "string", "description": "YYYY-MM-DD"}},
}
_EVENTS = {"type": "string", "description": "Sent if asked for in Accept: `progress` events, then `result` or `error`."}


def describe(app: FastAPI, shapes: Mapping[str, Shape]) -> dict[str, Any]:
    document = get_openapi(title=app.title, version=app.version, summary=app.summary, routes=app.routes)
    named = (kind for shape in shapes.values() for kind in (shape.body, shape.result))
    kinds = [Problem, *(kind for kind in named if not isinstance(kind, str))]
    found, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    schemas = dict(zip(kinds, found, strict=True))
    for operation in (operation for path in document["paths"].values() for operation in path.values()):
        shape = shapes[operation["operationId"]]
        result = {shape.result: _BINARY} if isinstance(shape.result, str) else {JSON: schemas[shape.result]}
        operation["responses"] = {
            "200": {"description": "Done.", **_content(result | ({EVENT_STREAM: _EVENTS} if shape.streams else {}))},
            "4XX": {"description": "Refused.", **_content({JSON: schemas[Problem]})},
            "5XX": {"description": "The server or what it relies on failed.", **_content({JSON: schemas[Problem]})},
        }
        if shape.body or shape.upload:
            sent = {"multipart/form-data": _FORM} if shape.upload else {JSON: schemas[shape.body]}
            operation["requestBody"] = {"required": True, **_content(sent)}
    token = {"type": "http", "scheme": "bearer", "description": "From `wonjang token create`."}
    return document | {
        "components": {"schemas": components, "securitySchemes": {"token": token}},
        "security": [{"token": []}],
    }


def _content(schemas: Mapping[str, Any]) -> dict[str, Any]:
    return {"content": {media_type: {"schema": schema} for media_type, schema in schemas.items()}}
