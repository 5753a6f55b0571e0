"""`sleep-game serve`, and what it says when it cannot."""

import socket

import pytest

from config import VERSION
from harness.processes import free_port
from harness.server import manage, run_command
from tests.config.client import Visitor


@pytest.fixture
def forked():
    """These tests are of the start itself, from a new interpreter on."""
    return False


def test_help_and_version_touch_no_data(tmp_path):
    folder = tmp_path / "data"
    assert manage("--version", SLEEP_DATA_DIR=folder) == f"sleep-game {VERSION}\n"
    assert "SLEEP_DATA_DIR" in manage(SLEEP_DATA_DIR=folder)
    assert "--host" in manage("serve", "--help", SLEEP_DATA_DIR=folder)
    assert "zip file" in manage("backup", "--help", SLEEP_DATA_DIR=folder)
    assert not folder.exists()


def test_an_unknown_command_is_one_line(refusal):
    assert "no command 'sevre'" in refusal("sevre")


def test_runserver_points_to_serve(refusal):
    assert "`serve`" in refusal("runserver")


def test_a_command_that_needs_the_database_says_to_migrate_first(refusal):
    assert "sleep-game migrate" in refusal("clearsessions")


def test_a_port_out_of_range_is_refused(tmp_path):
    result = run_command("serve", "--port", "65536", SLEEP_DATA_DIR=tmp_path)
    assert result.returncode == 2
    assert "from 1 to 65535" in result.stderr


def test_a_taken_port_is_one_line(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal("serve", "--port", port)


@pytest.mark.parametrize(
    ("setting", "url"),
    [
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{}"),
        ("DATABASE_URL", "postgres://sleep:hunter2@127.0.0.1:{}/sleep"),
    ],
)
def test_a_service_out_of_reach_is_one_line_without_its_password(refusal, setting, url):
    line = refusal("serve", "--port", free_port(), **{setting: url.format(free_port())})
    assert setting in line
    assert "hunter2" not in line


def test_a_damaged_database_is_one_line(refusal, tmp_path):
    (tmp_path / "sleep.sqlite3").write_bytes(b"not a database" * 100)
    assert "restore" in refusal("serve", "--port", free_port(), SLEEP_DATA_DIR=tmp_path)


def test_one_embedded_server_has_the_data_folder_until_it_dies(start_server, refusal):
    first = start_server()
    line = refusal("serve", "--port", free_port(), SLEEP_DATA_DIR=first.data_dir)
    assert "Another Sleep server" in line
    first.kill()
    assert Visitor(start_server().url).get("/healthz").status_code == 200


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_two_servers_can_start_a_new_site_at_once(
    request, start_server, redis_server, tmp_path, database
):
    settings = {"SLEEP_DATA_DIR": tmp_path / "new", "REDIS_URL": redis_server.url}
    if database == "postgres":
        cluster = request.getfixturevalue("postgres_cluster")
        settings["DATABASE_URL"] = cluster.url_of(cluster.use_new_database())
    servers = [start_server(wait=False, **settings) for _ in range(2)]
    first, second = (Visitor(server.wait_until_ready().url) for server in servers)
    assert second.record(first.open_table())["status"] == "lobby"
