"""What is done to the data folder and the database before a server takes requests."""

import contextlib
from collections.abc import Iterator

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor

from config import assets, data_folder

MIGRATION_LOCK = int.from_bytes(b"sleep")  # Any number that all servers agree on.


def prepare() -> None:
    """What every ASGI server needs. It uses no database, and may be called again."""
    claim_embedded_site()
    with data_folder.preparing(settings.DATA_DIR):
        assets.build()


def claim_embedded_site() -> None:
    """Without Redis, two servers would each play their own version of every table."""
    if settings.REDIS_URL:
        return
    try:
        data_folder.claim(settings.DATA_DIR)
    except TimeoutError:
        raise CommandError(
            f"Another Sleep server is using {settings.DATA_DIR}. Stop it, give this one its own "
            "SLEEP_DATA_DIR, or set REDIS_URL for both."
        ) from None


def claim_stopped_site() -> None:
    """For work that would lose whatever a running server went on to write."""
    if settings.REDIS_URL:
        raise CommandError(
            "With REDIS_URL set, a running server cannot be noticed. "
            "Stop every server, then run this without REDIS_URL."
        )
    try:
        data_folder.claim(settings.DATA_DIR)
    except TimeoutError:
        raise CommandError(f"A server is using {settings.DATA_DIR}. Stop it first.") from None


def migrate() -> None:
    """Bring the database up to date. Of servers that start together, one does and the rest wait."""
    with _migration_lock():
        if needs_migration():
            call_command("migrate", interactive=False, verbosity=0)
    connection.close()


def needs_migration(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextlib.contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with data_folder.preparing(settings.DATA_DIR):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])
