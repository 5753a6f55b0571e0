"""The OpenAPI document, made from the site's routes and the types that they name."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from http import HTTPStatus
from typing import Any, TypeAlias, TypedDict

import msgspec
from django.conf import settings
from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, get_resolver

from accounts.views.access import View
from games.web.endpoints import (
    Operation,
    TokenUse,
    endpoint,
    operations_of,
)

Json: TypeAlias = dict[str, Any]

ROOT = "/api/v1"
_PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
_ANY_ROUTES_ERRORS = {
    404: "not_found",
    405: "method_not_allowed",
    408: "timeout",
    413: "too_large",
    429: "rate_limited",
    503: "unavailable",
}
_SECURITY: dict[TokenUse, list[Json]] = {
    "required": [{"token": []}],
    "optional": [{"token": []}, {}],
    "ignored": [],
}


class Problem(TypedDict):
    code: str
    message: str


class Error(TypedDict):
    error: Problem


@endpoint("GET", "This document", dict[str, Any], token="ignored")
def openapi(request: HttpRequest) -> dict[str, Any]:
    return document()


def version_1_routes() -> dict[str, View]:
    """By their pattern under `ROOT`, whichever app declares them."""
    found = _routes(get_resolver().url_patterns, "/")
    return {route.removeprefix(ROOT): view for route, view in found if route.startswith(ROOT)}


def _routes(patterns: Iterable[URLPattern | URLResolver], above: str) -> Iterator[tuple[str, View]]:
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, f"{above}{each.pattern}")
        else:
            yield f"{above}{each.pattern}", each.callback


@cache
def document() -> Json:
    routes = {route: operations_of(view) for route, view in sorted(version_1_routes().items())}
    named = [kind for each in routes.values() for one in each for kind in (one.answer, one.body)]
    types = [Error, *filter(None, named)]
    references, components = msgspec.json.schema_components(
        types, ref_template="#/components/schemas/{name}"
    )
    schemas = dict(zip(types, references, strict=True))
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Sleep",
            "version": settings.SLEEP_VERSION,
            "description": "Later releases add fields, values, error codes and routes, so ignore "
            "what you do not know. Matches are played on sockets, whose messages have JSON "
            "Schemas under `/schemas`.",
        },
        "servers": [{"url": ROOT}],
        "paths": {
            _PARAMETER.sub(r"{\2}", route): {
                each.method.lower(): _operation(route, each, schemas) for each in operations
            }
            for route, operations in routes.items()
        },
        "components": {
            "schemas": components,
            "responses": {
                code: _error(status, code, schemas) for status, code in _ANY_ROUTES_ERRORS.items()
            },
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: str, operation: Operation, schemas: dict[object, Json]) -> Json:
    words = re.findall(r"[a-z]+", _PARAMETER.sub(r"\2", route))
    described = {
        "operationId": "_".join([operation.method.lower(), *words]),
        "tags": words[:1],
        "summary": operation.summary,
        "security": _SECURITY[operation.token],
        "parameters": list(_parameters(route, operation.query)),
        "responses": _responses(operation, schemas),
    }
    if operation.body is bytes:
        file: Json = {"application/octet-stream": {"schema": {}}}
        described["requestBody"] = {"required": True, "content": file}
    elif operation.body:
        # No body stands for an empty object.
        required = any(field.required for field in msgspec.structs.fields(operation.body))
        described["requestBody"] = {"required": required, **_content(schemas[operation.body])}
    return described


def _parameters(route: str, query: type | None) -> Iterator[Json]:
    for converter, name in _PARAMETER.findall(route):
        schema = {"type": "integer", "minimum": 0} if converter == "int" else {"type": "string"}
        yield {"name": name, "in": "path", "required": True, "schema": schema}
    if query:
        fields = msgspec.json.schema(query)["$defs"][query.__name__]
        for name, schema in fields["properties"].items():
            required = name in fields["required"]
            yield {"name": name, "in": "query", "required": required, "schema": schema}


def _responses(operation: Operation, schemas: dict[object, Json]) -> Json:
    errors = dict(operation.errors)
    if operation.body or operation.query:
        errors[400] = "invalid"
    if operation.token != "ignored":
        errors[401] = "unauthorized"
    successes = [HTTPStatus(operation.status), *([HTTPStatus.OK] if operation.repeatable else [])]
    answer = _content(schemas[operation.answer])
    responses = {
        **{each.value: {"description": each.phrase, **answer} for each in successes},
        **{n: {"$ref": f"#/components/responses/{code}"} for n, code in _ANY_ROUTES_ERRORS.items()},
        **{status: _error(status, codes, schemas) for status, codes in errors.items()},
    }
    return {str(status): responses[status] for status in sorted(responses)}


def _error(status: int, codes: str, schemas: dict[object, Json]) -> Json:
    """The codes are no `enum`, since a client made from one would break on a new code."""
    response = {
        "description": ", ".join(f"`{code}`" for code in codes.split()),
        "x-codes": codes.split(),
        **_content(schemas[Error]),
    }
    if status in (429, 503):
        wait = {"description": "In seconds", "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": wait}
    return response


def _content(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}
