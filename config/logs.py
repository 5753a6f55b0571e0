"""The format of the log, and what is kept out of it."""

import logging
import time

from redis.exceptions import RedisError


class OneLineFormatter(logging.Formatter):
    """One line an event, whatever a visitor typed. Only a fault of ours adds a traceback."""

    def formatTime(self, record: logging.LogRecord, datefmt: str | None = None) -> str:
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(record.created))

    def format(self, record: logging.LogRecord) -> str:
        message = "".join(c if c.isprintable() else repr(c)[1:-1] for c in record.getMessage())
        line = f"{self.formatTime(record)} {record.levelname} {record.name} {message}"
        # Django attaches the exception to a visitor's bad request too.
        if record.exc_info and getattr(record, "status_code", 500) >= 500:
            return f"{line}\n{self.formatException(record.exc_info)}"
        return line


class OutageFilter(logging.Filter):
    """The channel layer logs a traceback each second that Redis is away. The heartbeat says it."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], RedisError | OSError))
