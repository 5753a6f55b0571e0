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
_ALSO_UNREAD = {
    "js": re.compile(rb"/\*\* @type \{[^*]*\} \*/ "),  # Casts, which are for the type checker.
    "css": re.compile(rb"(?<=[;{]) |(?<=\w:) | (?=[{}])"),  # Spaces around punctuation.
}


def without_comments(source: bytes) -> bytes:
    """Lines keep their numbers, so that a browser's errors still point at the source."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def save(self, name: str | None, content: Any, max_length: int | None = None) -> str:
        unread = _ALSO_UNREAD.get(str(name).rpartition(".")[2])
        if unread and (settings.SOURCES_DIR / "static" / str(name)).exists():
            code = _INDENT.sub(b"", without_comments(content.read()))
            content = ContentFile(unread.sub(b"", code))
        return str(super().save(name, content, max_length))
