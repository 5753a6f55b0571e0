"""Files that are sent while they are being made, so that their size does not matter."""

import asyncio
import json
from collections.abc import AsyncIterator, Generator, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar, cast

from asgiref.sync import sync_to_async
from django.core.serializers.json import DjangoJSONEncoder
from django.db import close_old_connections
from django.db.models import Model, QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone, translation
from django.utils.http import content_disposition_header

BATCH = 200
"""How many rows are read from the database at a time."""
CHUNK_BYTES = 64 * 1024

Row = TypeVar("Row", bound=Model)

_turn = asyncio.Lock()
"""Downloads take turns, chunk by chunk, so that a dozen slow the tables no more than one."""


class Download(StreamingHttpResponse):
    """A file to save. `chunks` runs after the view has returned, and may query the database.

    Under ASGI, Django reads an ordinary iterator to its end before it sends anything. It does
    stream an async one, but compresses each chunk as a gzip file of its own, and browsers stop
    after the first. So the middleware gets an ordinary iterator, and the server an async one.
    """

    def __init__(self, chunks: Iterable[bytes], filename: str, content_type: str) -> None:
        zone, language = timezone.get_current_timezone(), translation.get_language()

        def as_the_viewer() -> Generator[bytes, None, None]:
            source = iter(chunks)
            while True:
                with timezone.override(zone), translation.override(language):
                    chunk = next(source, None)
                if chunk is None:
                    return
                yield chunk

        super().__init__(as_the_viewer(), content_type)
        self["Content-Disposition"] = content_disposition_header(True, filename) or ""

    async def __aiter__(self) -> AsyncIterator[bytes]:
        chunks = cast(Iterator[bytes], self.streaming_content)
        while True:
            async with _turn:
                chunk = await sync_to_async(_next_chunk)(chunks)
            if chunk is None:
                return
            yield chunk


def _next_chunk(chunks: Iterator[bytes]) -> bytes | None:
    try:
        return next(chunks, None)
    finally:
        close_old_connections()  # A slow reader must not hold one of the pool's few.


def in_chunks(texts: Iterable[str]) -> Iterator[bytes]:
    """Many short texts as a few chunks of UTF-8."""
    chunk = bytearray()
    for text in texts:
        chunk += text.encode()
        if len(chunk) >= CHUNK_BYTES:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


def as_json(data: Mapping[str, Any], filename: str) -> Download:
    """A value that is an iterator becomes a list, with a line for each item. Items may nest so."""
    return Download(in_chunks(_json_texts(data)), filename, "application/json")


def _json_texts(data: Mapping[str, Any]) -> Iterator[str]:
    encode = partial(json.dumps, cls=DjangoJSONEncoder, ensure_ascii=False)
    yield "{"
    for position, (key, value) in enumerate(data.items()):
        yield f"{',' if position else ''}\n{encode(key)}: "
        if isinstance(value, Iterator):
            yield "["
            for number, item in enumerate(value):
                yield f"{',' if number else ''}\n "
                yield from _json_texts(item) if _has_iterator(item) else [encode(item)]
            yield "\n]"
        else:
            yield encode(value, indent=1)
    yield "\n}\n"


def _has_iterator(item: object) -> bool:
    return isinstance(item, Mapping) and any(isinstance(each, Iterator) for each in item.values())


def in_batches(rows: QuerySet[Row]) -> Iterator[Row]:
    """Every row, by key. `QuerySet.iterator` would keep a cursor, and so a connection, open."""
    rows = rows.order_by("pk")
    batch = list(rows[:BATCH])
    while batch:
        yield from batch
        batch = list(rows.filter(pk__gt=batch[-1].pk)[:BATCH])
