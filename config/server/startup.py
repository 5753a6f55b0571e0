"""What is done to the data folder and the database before a server takes requests."""

import asyncio
import contextlib
import threading
from collections.abc import Iterator

from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import CommandError, call_command
from django.db import connection, connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from accounts import mail
from config import assets, data_folder
from config.server import redis_checks

MIGRATION_LOCK = int.from_bytes(b"sleep")  # Any number that all servers agree on.


def prefer_uvloop() -> None:
    with contextlib.suppress(ImportError):
        import uvloop

        asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())


def prepare() -> None:
    """What every ASGI server needs. It uses no database, and may be called again."""
    claim_embedded_site()
    if settings.REDIS_URL:
        redis_checks.require_suitable(settings.REDIS_URL)
        redis_checks.warn_of_eviction(settings.REDIS_URL)
    with data_folder.preparing(settings.DATA_DIR):
        assets.build()
    threading.Thread(target=mail.warn_if_unusable, daemon=True).start()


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
    from games.records import upgrade  # This module is imported before Django has its models.

    with _migration_lock():
        refuse_later_release()
        # The last start may have been cut short after its migrations.
        if needs_migration() or upgrade.is_unfinished():
            call_command("migrate", interactive=False, verbosity=0 if is_empty() else 1)
    connection.close()


def refuse_later_release(alias: str = "default") -> None:
    """Its tables may hold what this release would misread, or lack what it asks for."""
    loader = MigrationLoader(connections[alias])
    squashed = {key for each in loader.disk_migrations.values() for key in each.replaces}
    if unknown := loader.applied_migrations.keys() - loader.disk_migrations.keys() - squashed:
        raise CommandError(
            f"A later release of Sleep has migrated this database ({'.'.join(min(unknown))}). "
            "Install that release, or restore a backup from before it."
        )


def is_empty() -> bool:
    """Whether the database has no site, as at a first start or after a slip in a setting."""
    return not MigrationRecorder(connection).has_table()


def refuse_empty() -> None:
    if is_empty():
        raise CommandError(
            f"The database has no site. Check {_whereabouts()}, "
            "or run `sleep-game migrate` to start a new one."
        )


def refuse_unmigrated() -> None:
    if needs_migration():
        raise CommandError("The database is not ready. Run `sleep-game migrate`.")


def notice_of_new_site() -> str:
    return f"This site is new and empty. If you already have one, check {_whereabouts()}."


def has_an_operator() -> bool:
    with contextlib.closing(connection):
        return get_user_model().objects.filter(is_superuser=True).exists()


def how_to_get_in() -> str:
    program = "sleep-game" if settings.SOURCES_DIR == settings.PACKAGE_DIR else "scripts/manage"
    return f"To look after this site, run `{program} createsuperuser` and log in at /admin/\n"


def _whereabouts() -> str:
    return "SLEEP_DATA_DIR and DATABASE_URL" if connection.vendor == "sqlite" else "DATABASE_URL"


def needs_migration(alias: str = "default") -> bool:
    executor = MigrationExecutor(connections[alias])
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


@contextlib.contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with data_folder.preparing(settings.DATA_DIR):
            yield
        return
    import psycopg

    # Behind PgBouncer, only a transaction keeps its connection, and so its lock. Migrations commit
    # as they go, so the transaction that holds this lock has a connection of its own.
    with psycopg.connect(**connection.get_connection_params()) as holder:
        holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        holder.execute(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
        yield
