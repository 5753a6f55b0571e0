"""Checks made before serving. Each failure is one line that says what to do."""

import errno
import socket

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, connection

from config import data_folder
from config.server import redis_checks


def check_port(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except (OSError, TypeError) as error:  # TypeError: a host name that cannot be encoded.
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            advice = "is already in use. Stop the program that has it, or choose another with"
            raise CommandError(f"Port {port} {advice} --port.") from error
        if number == errno.EACCES:
            advice = "is closed to this user. Choose one above 1023 with"
            raise CommandError(f"Port {port} {advice} --port.") from error
        raise CommandError(
            f"Cannot listen on {host!r}. Give --host an address of this machine, "
            "or 0.0.0.0 for all of them."
        ) from error


def check_redis() -> None:
    if settings.REDIS_URL:
        redis_checks.require_now(settings.REDIS_URL)


def check_database() -> None:
    if connection.vendor == "sqlite":
        _check_sqlite()
    else:
        _check_postgres()


def _check_sqlite() -> None:
    data_folder.require_room(settings.DATA_DIR)
    try:
        connection.introspection.table_names()
    except DatabaseError as error:
        raise CommandError(
            f"Cannot open {connection.settings_dict['NAME']} ({_first_line(error)}). "
            "Check its permissions, or put a backup in its place with `sleep-game restore`."
        ) from error


def _check_postgres() -> None:
    import psycopg

    try:
        # Not through the pool, which would keep trying and hide the reason.
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        advice = ", in whose password a % is written %25" if "password" in str(error) else ""
        raise CommandError(
            f"Cannot reach PostgreSQL ({_first_line(error)}). "
            f"Start it or correct DATABASE_URL{advice}."
        ) from error


def _first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split()).rstrip(".")
