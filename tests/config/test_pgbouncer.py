"""A site whose PostgreSQL is behind PgBouncer, which lends a connection for one transaction."""

from datetime import UTC, datetime, timedelta

import pytest
from django.urls import reverse

from harness.pgbouncer import PgBouncer
from tests.config.client import QUICK_MATCH, Visitor

PASSWORD = "counting forty sheep"


@pytest.fixture
def pgbouncer(postgres_cluster):
    """Its database is empty, and is not in the time zone that Django asks for."""
    name = postgres_cluster.use_new_database()
    with postgres_cluster.connect() as connection:
        connection.execute(f"ALTER DATABASE {name} SET timezone = 'Asia/Tokyo'")
    bouncer = PgBouncer(postgres_cluster)
    yield bouncer.start()
    bouncer.kill()


def test_two_servers_migrate_and_an_account_lives_its_whole_life(
    pgbouncer, postgres_cluster, redis_server, start_server
):
    settings = {"DATABASE_URL": pgbouncer.url, "REDIS_URL": redis_server.url, **QUICK_MATCH}
    servers = [start_server(wait=False, **settings) for _ in range(2)]
    first, second = (server.wait_until_ready() for server in servers)

    def ask(query):
        with postgres_cluster.connect() as connection:
            return connection.execute(query).fetchall()

    assert ask("SELECT objid FROM pg_locks WHERE locktype = 'advisory'") == []

    ada = Visitor(first.url)
    fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    assert ada.submit(reverse("account_signup"), **fields).is_redirect
    guest = Visitor(second.url)
    record = guest.play_match()
    [(started,)] = ask("SELECT started_at FROM games_game")
    assert abs(started - datetime.now(UTC)) < timedelta(hours=1)
    for _ in range(10):  # On each of PgBouncer's connections.
        [listed] = guest.get("/api/v1/matches").json()["matches"]
        assert abs(datetime.fromisoformat(listed["started_at"]) - started) < timedelta(seconds=1)
    with postgres_cluster.connect() as connection:
        connection.execute(
            "UPDATE games_seat SET name = 'Ada', player_id = (SELECT id FROM accounts_player"
            " WHERE NOT is_guest) WHERE player_id IS NOT NULL"
        )

    def submit(route, **fields):
        fields["csrfmiddlewaretoken"] = ada.csrf_token(reverse("account"))
        return ada.http.post(reverse(route), data=fields)

    assert submit("account_rename", name="Augusta").is_redirect
    assert ask("SELECT name FROM games_seat WHERE bot = ''") == [("Augusta",)]
    for page in ("account_download", "history_export", "history"):
        assert record["code"] in ada.get(reverse(page)).raise_for_status().text
    ada.get(reverse("stats")).raise_for_status()
    first.manage("rebuild_ratings")
    assert submit("account_delete", password=PASSWORD).is_redirect
    assert ask("SELECT name FROM games_seat WHERE bot = ''") == [("",)]
    # Outside a transaction, a server-side cursor would be read on another connection.
    count = "from games.models import Seat; print(len(list(Seat.objects.iterator(1))))"
    assert first.manage("shell", "--no-imports", "--command", count) == "2\n"
