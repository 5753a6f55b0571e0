"""Throwaway servers for any test. docs/contributing.md lists the fixtures."""

import contextlib
import gc
import os
import shutil
from itertools import count
from string import ascii_lowercase

import pytest
from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.core.cache import cache
from django.db.models.signals import post_migrate
from django.utils import timezone, translation
from filelock import FileLock

from harness.postgres import PostgresServer
from harness.redis import RedisServer
from harness.server import QUICK_BOTS, Server, manage
from tests.support.deals import short_secret

pytest_plugins = ["tests.support.browser", "tests.support.options"]


def pytest_collection_finish():
    """What is imported by now stays to the end, so the collector need not keep walking it."""
    gc.freeze()
    gc.set_threshold(10_000)


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Django would write every permission again after each test that commits."""
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture
def permissions():
    """The rows that a test needs in order to grant a permission."""
    for app in apps.get_app_configs():
        create_permissions(app, verbosity=0)


@pytest.fixture
def redis_server(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"))
    yield server.start()
    server.kill()


@pytest.fixture(scope="session")
def postgres_cluster():
    cluster = PostgresServer()
    yield cluster.start()
    cluster.remove()


@pytest.fixture(scope="session")
def _migrated_database(postgres_cluster, tmp_path_factory):
    name = postgres_cluster.use_new_database()
    folder = tmp_path_factory.mktemp("data")
    manage("migrate", SLEEP_DATA_DIR=folder, DATABASE_URL=postgres_cluster.url)
    return name


@pytest.fixture
def postgres_server(postgres_cluster, _migrated_database):
    """PostgreSQL, whose `url` is a migrated database that no other test has used."""
    postgres_cluster.use_new_database(template=_migrated_database)
    yield postgres_cluster
    postgres_cluster.start()


@pytest.fixture(scope="session")
def new_data_dir(tmp_path_factory, worker_id):
    """Make data folders that are ready to serve, by copying: preparing one takes seconds."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    template, assets = shared / "template", shared / "assets"
    with FileLock(shared / "template.lock"):
        if not assets.exists():
            prepare = "from config.server import startup; startup.migrate(); startup.prepare()"
            manage("shell", "--command", prepare, SLEEP_DATA_DIR=template)
            (template / "assets").rename(assets)

    def make():
        folder = shutil.copytree(template, tmp_path_factory.mktemp("data"), dirs_exist_ok=True)
        # Hundreds of files that are never written again.
        shutil.copytree(assets, folder / "assets", copy_function=os.link)
        return folder

    return make


@pytest.fixture
def forked():
    """Whether `sleep-game` may start as a fork. Tests of the start itself override this."""
    return True


@pytest.fixture
def start_server(new_data_dir, tmp_path_factory, forked):
    """Start servers with the given environment. A traceback in a log fails the test.

    A test's servers share one data folder, unless they are given a SLEEP_DATA_DIR.
    """
    data_dir = new_data_dir()
    with contextlib.ExitStack() as cleanup:

        def start(wait=True, **options):
            log = tmp_path_factory.mktemp("server") / "server.log"
            server = Server(log, **{"SLEEP_DATA_DIR": data_dir, "forked": forked, **options})
            cleanup.callback(server.assert_clean_log)
            cleanup.callback(server.kill)
            return server.start(wait)

        yield start


@pytest.fixture(scope="session")
def site(new_data_dir, tmp_path_factory):
    """An embedded server that tests share, with quick bots, a quick hash and no rate limits."""
    server = Server(
        tmp_path_factory.mktemp("site") / "server.log",
        DJANGO_SETTINGS_MODULE="tests.site_settings",
        SLEEP_DATA_DIR=new_data_dir(),
        SLEEP_RATE_LIMITS="off",
        SLEEP_TIMING=QUICK_BOTS,
    )
    yield server.start()
    server.kill()


@pytest.fixture
def short_rounds(site):
    """After `short_rounds(seats=3)`, such a table on `site` has four of a kind in three laps."""
    file = site.data_dir / "chosen-secret"
    yield lambda seats: file.write_text(short_secret(seats))
    file.unlink(missing_ok=True)


@pytest.fixture(autouse=True)
def _site_logs_no_traceback(request):
    server = request.getfixturevalue("site") if "site" in request.fixturenames else None
    yield
    if server:
        server.assert_clean_log()


@pytest.fixture(autouse=True)
def _seeded_deals(monkeypatch):
    """Or now and then a seat would be dealt four of a kind, and its false call be a true one."""
    secrets = map(str, count())
    for module in ("games.codes", "games.records.restoring"):
        monkeypatch.setattr(f"{module}.new_secret", lambda: next(secrets))


@pytest.fixture(autouse=True)
def _no_token_spells_a_name(monkeypatch):
    """One page in 4,000 would have "Ivy" in its CSRF token, and fail a test that looks for it."""
    monkeypatch.setattr("django.middleware.csrf.CSRF_ALLOWED_CHARS", ascii_lowercase)


@pytest.fixture(autouse=True)
def _nothing_of_a_request_outlives_its_test():
    """One made through Django's test client leaves its language, zone and cached totals behind."""
    yield
    cache.clear()
    translation.deactivate()
    timezone.deactivate()
