"""A database that a later release has migrated is refused, however Sleep is started."""

import sqlite3
import sys
from contextlib import closing

import httpx
import pytest
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from config.server import startup
from harness.processes import free_port, wait_until
from harness.server import UVICORN, run_command

REFUSAL = "A later release of Sleep has migrated this database (games.9999_later)."


@pytest.fixture
def later_site(new_data_dir):
    folder = new_data_dir()
    with closing(sqlite3.connect(folder / "sleep.sqlite3")) as database:
        database.executescript("""
            INSERT INTO django_migrations (app, name, applied)
                VALUES ('games', '9999_later', '2030-01-01');
            DROP TABLE django_session;
        """)
    return {"SLEEP_DATA_DIR": folder}


@pytest.mark.both_databases
@pytest.mark.django_db
@pytest.mark.parametrize("app", ["games", "an_app_to_come"])
def test_a_migration_of_any_app_that_this_release_lacks_is_named(app):
    startup.refuse_later_release()
    MigrationRecorder(connection).record_applied(app, "9999_later")
    with pytest.raises(CommandError, match=f"{app}.9999_later"):
        startup.refuse_later_release()


def test_serve_refuses_it(refusal, later_site):
    assert REFUSAL in refusal("serve", "--port", free_port(), **later_site)


@pytest.mark.parametrize("command", ["migrate", "clearsessions"])
def test_migrate_refuses_it_and_so_does_a_command_that_trips_on_it(refusal, later_site, command):
    assert REFUSAL in refusal(command, **later_site)


def test_it_is_not_copied_to_postgres_without_its_new_columns(refusal, later_site):
    nowhere = f"postgres://127.0.0.1:{free_port()}/sleep"
    assert REFUSAL in refusal("copy-to-postgres", DATABASE_URL=nowhere, **later_site)


def test_uvicorn_refuses_it(later_site):
    result = run_command("--port", free_port(), program=UVICORN, **later_site)
    assert result.returncode != 0
    assert result.stderr.count(REFUSAL) == 1
    assert "Traceback" not in result.stderr


def test_a_server_without_a_lifespan_says_so_once_and_serves_nothing(start_server, later_site):
    daphne = [sys.executable, "-m", "daphne", "-p", "{port}", "config.asgi:application"]
    server = start_server(wait=False, command=daphne, **later_site)
    wait_until(lambda: not server.is_ready() and REFUSAL in server.log_text())
    assert [httpx.get(server.url + path).status_code for path in ("/", "/healthz")] == [503, 503]
    assert server.log_text().count(REFUSAL) == 1
