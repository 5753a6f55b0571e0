"""Copy a site from SQLite to PostgreSQL, row for row.

Unlike dumpdata and loaddata, this keeps microseconds and never holds the site in memory.
"""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError
from django.core.management.color import no_style
from django.db import connection, connections, models, transaction

from config import data_folder
from config.server import preflight, startup

SOURCE = "sqlite"


class Command(BaseCommand):
    help = "Copy a SQLite site into an empty DATABASE_URL."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> str:
        _open_source()
        preflight.check_database()
        startup.migrate()
        tables = [
            model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy
        ]
        with transaction.atomic(), connection.cursor() as cursor:
            if get_user_model().objects.exists():
                raise CommandError(
                    "The database at DATABASE_URL already has players. Use a new one."
                )
            # Migrating made content types and permissions, whose ids may differ from the source's.
            names = [model._meta.db_table for model in tables]
            for statement in connection.ops.sql_flush(no_style(), names):
                cursor.execute(statement)
            rows = sum(_copy_table(model) for model in tables)
            for statement in connection.ops.sequence_reset_sql(no_style(), tables):
                cursor.execute(statement)
        return (
            f"Copied {rows} rows. Keep DATABASE_URL set from now on; the SQLite file is unchanged."
        )


def _open_source() -> None:
    file = settings.DATA_DIR / data_folder.DATABASE
    if connection.vendor != "postgresql":
        raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
    if not file.exists():
        raise CommandError(f"There is no site in {settings.DATA_DIR}. Is SLEEP_DATA_DIR right?")
    startup.claim_stopped_site()
    connections.settings[SOURCE] = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.configure_settings(connections.settings)
    startup.refuse_later_release(SOURCE)
    if startup.needs_migration(SOURCE):
        raise CommandError(f"{file} is not up to date. Run `sleep-game migrate` on it first.")


def _copy_table(model: type[models.Model]) -> int:
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    with (
        connection.cursor() as cursor,
        cursor.copy(f"COPY {quote(model._meta.db_table)} ({columns}) FROM STDIN") as stream,
    ):
        for row in rows.iterator():
            values = zip(fields, row, strict=True)
            stream.write_row([field.get_db_prep_save(value, connection) for field, value in values])
    return rows.count()
