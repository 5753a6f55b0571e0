"""Serves our own scripts and styles without comments or indents, an eighth of a first visit.

The usual minifiers have no wheels for macOS or Windows.
"""

import re
from pathlib import PurePath
from typing import Any

from django.conf import settings
from django.core.files.base import ContentFile
from servestatic.storage import CompressedStaticFilesStorage

from config.static_joining import join_scripts, join_styles

JOINED = {
    "table/live.js": join_scripts,
    "table/learn.js": join_scripts,
    "css/table.css": join_styles,
}
"""Each is served with all that it imports. No other script of its page may share state with it."""

# Only those that have their lines to themselves, which no string or pattern can be taken for.
_COMMENT = re.compile(rb"^[ ]*(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)$", re.MULTILINE)
_BLANK_LINES = re.compile(rb"\n+")
_INDENT = re.compile(rb"^ +", re.MULTILINE)
_ALSO_UNREAD = {
    "js": re.compile(rb"/\*\* @type \{[^*]*\} \*/ "),  # Casts, which are for the type checker.
    "css": re.compile(rb"(?<=[;{]) |(?<=\w:) | (?=[{}])"),  # Spaces around punctuation.
}


def without_comments(source: bytes) -> bytes:
    """Lines keep their numbers, so that a browser's errors still point at the source."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), source)


def _source(name: str) -> str:
    # Read as text, which evens out the line ends of a checkout on Windows.
    text = (settings.SOURCES_DIR / "static" / name).read_text(encoding="utf-8")
    return without_comments(text.encode()).decode()


def _as_served(name: str, unread: re.Pattern[bytes]) -> bytes:
    if join := JOINED.get(name):
        code = _BLANK_LINES.sub(b"\n", join(name, _source).encode())
    else:
        code = _source(name).encode()
    return unread.sub(b"", _INDENT.sub(b"", code))


class Storage(CompressedStaticFilesStorage):  # type: ignore[misc]
    def save(self, name: str | None, content: Any, max_length: int | None = None) -> str:
        path = PurePath(str(name)).as_posix()
        unread = _ALSO_UNREAD.get(path.rpartition(".")[2])
        if unread and (settings.SOURCES_DIR / "static" / path).exists():
            content = ContentFile(_as_served(path, unread))
        return str(super().save(name, content, max_length))
