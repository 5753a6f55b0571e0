"""The format of the log, and what is kept out of it."""

import asyncio
import logging
import re
import time

from redis.exceptions import RedisError

from games.engine.redis_clients import QUOTATIONS

SECRET_CODES = re.compile(r"(/(?:decks|groups|classes|tournaments)/)\w{7,}")
"""Django names the path of a request that fails, and such a link can be the only key needed."""


class OneLineFormatter(logging.Formatter):
    """One line an event, whatever a visitor typed. Only a fault of ours adds a traceback."""

    def formatTime(self, record: logging.LogRecord, datefmt: str | None = None) -> str:
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))

    def format(self, record: logging.LogRecord) -> str:
        message = "".join(c if c.isprintable() else repr(c)[1:-1] for c in record.getMessage())
        message = SECRET_CODES.sub(r"\1…", message)
        line = f"{self.formatTime(record)} {record.levelname} {record.name} {message}"
        # Django attaches the exception to a visitor's bad request too.
        if record.exc_info and getattr(record, "status_code", 500) >= 500:
            traceback = QUOTATIONS.sub("", self.formatException(record.exc_info))
            return f"{line}\n{traceback}"
        return line


class OutageFilter(logging.Filter):
    """The channel layer logs a traceback each second that Redis is away. The heartbeat says it."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], RedisError | OSError))


class UnavailableFilter(logging.Filter):
    """Django logs each 503 without its reason, which whoever gave that answer has already said."""

    def filter(self, record: logging.LogRecord) -> bool:
        return getattr(record, "status_code", None) != 503


class VisitorLeftFilter(logging.Filter):
    """Python 3.14 logs a traceback for a request that is cancelled because its visitor has gone."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], asyncio.CancelledError))


class SameLineFilter(logging.Filter):
    """In an outage, every request and every probe has the same reason. Once a minute will do."""

    SECONDS = 60

    def __init__(self) -> None:
        super().__init__()
        self._said_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        now, line = record.created, record.getMessage()
        # A new dict each time, because requests log from many threads.
        recent = {said: at for said, at in self._said_at.items() if abs(now - at) < self.SECONDS}
        self._said_at = {line: now} | recent
        return line not in recent


class RepeatFilter(logging.Filter):
    """After a restart, every table has the same to say. Errors are never left out."""

    LINES = 10
    SECONDS = 60

    def __init__(self) -> None:
        super().__init__()
        self._runs: dict[tuple[str, int], tuple[float, int]] = {}
        """For each place in the code, when its present run of lines began, and their number."""

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno >= logging.ERROR:
            return True
        place = record.pathname, record.lineno
        began, count = self._runs.get(place, (record.created, 0))
        if abs(record.created - began) >= self.SECONDS:  # The clock may have been set back.
            began, count = record.created, 0
        self._runs[place] = began, count + 1
        if count + 1 == self.LINES:
            record.msg = f"{record.msg} (more like this are left out for up to a minute)"
        return count < self.LINES
