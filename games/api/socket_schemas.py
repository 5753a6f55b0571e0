"""JSON Schemas of a socket's messages, made from the types that are parsed and sent."""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.http import HttpRequest
from django.urls import URLPattern, path

from games.api.protocol import Ping, Pong, RefusalMessage
from games.web.endpoints import (
    endpoint,
)


def schema_routes(socket: str, *news: type, requests: object = Ping) -> list[URLPattern]:
    """For a socket that sends `news`. Every socket answers a ping, and may refuse a message."""
    return [
        _route(socket, "client", [requests]),
        _route(socket, "server", [*news, RefusalMessage, Pong]),
    ]


def _route(socket: str, sender: str, types: Sequence[object]) -> URLPattern:
    title = f"A message from the {sender} on /ws/v1/{socket}"

    @endpoint("GET", f"JSON Schema: {title}", dict[str, Any], token="ignored")
    def schema(request: HttpRequest) -> dict[str, Any]:
        messages, definitions = msgspec.json.schema_components(types)
        dialect = "https://json-schema.org/draft/2020-12/schema"
        return {"$schema": dialect, "title": title, "oneOf": messages, "$defs": definitions}

    return path(f"schemas/{socket}/{sender}.json", schema)
