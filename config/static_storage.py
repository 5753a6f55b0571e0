"""Serves our own scripts and styles without comments or indents, an eighth of a first visit.

The usual minifiers have no wheels for macOS or Windows.
"""

import re
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from servestatic.storage import CompressedStaticFilesStorage

# Only those that have their lines to themselves, which no string or pattern can be taken for.
_COMMENT = re.compile(rb"^[ ]*(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)$", re.MULTILINE)
_INDENT = re.compile(rb"^ +", re.MULTILINE)


def without_comments(source: bytes) -> bytes:
    """Lines keep their numbers, so that a browser's errors still point at the source."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def save(self, name: str | None, content: Any, max_length: int | None = None) -> str:
        is_code = name and name.endswith((".js", ".css"))
        if is_code and (settings.SOURCES_DIR / "static" / str(name)).exists():
            content = ContentFile(_INDENT.sub(b"", without_comments(content.read())))
        return str(super().save(name, content, max_length))
