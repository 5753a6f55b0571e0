"""A real server that cannot write. A limit on the size of its files stands in for a full disk."""

import signal
import sys

import pytest

from harness.client import api, eventually, play, record_of, start_match
from harness.processes import free_port, require
from harness.server import SLEEP_GAME, UVICORN, run_command
from tests.config.client import Visitor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Use Linux to limit file sizes")
SETTINGS = {"SLEEP_RATE_LIMITS": "off", "SLEEP_TIMING": "result=50,heartbeat=100"}
ROOM_FOR_THE_LOG = 4096


def limit_files(server, size):
    import resource

    _, most = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (size or most, most))


async def finish_two_matches_on_a_full_disk(server):
    matches = [await start_match(server, game="donkey", limit=1) for _ in range(2)]
    limit_files(server, ROOM_FOR_THE_LOG)
    for *_, sockets in matches:
        await play(sockets)
    return [code for code, *_ in matches]


async def ask_to_stop_in_vain(server, how):
    server.child.send_signal(how)
    said = "2 matches cannot be saved (OperationalError: disk I/O error)"
    await eventually(lambda: not server.running or said in server.log_text(), "the warning")
    assert server.running


def test_health_and_pages_say_that_the_disk_is_full(start_server):
    server = start_server(**SETTINGS)
    ada = Visitor(server.url)
    group = ada.submit("/groups/new/", group_name="Family", name="Ada").headers["Location"]
    limit_files(server, ROOM_FOR_THE_LOG)

    new_guest = api(server, "POST", "guests", json={"name": "Bea"})
    for answer in (ada.get("/healthz"), ada.get(group), new_guest):
        assert answer.status_code == 503
        assert "disk is full" in answer.text
    assert "disk I/O error" in server.log_text()

    limit_files(server, None)
    assert ada.get("/healthz").status_code == ada.get(group).status_code == 200


async def test_a_stop_waits_for_room_however_often_the_terminal_hangs_up(start_server):
    server = start_server(**SETTINGS)
    codes = await finish_two_matches_on_a_full_disk(server)
    await ask_to_stop_in_vain(server, signal.SIGHUP)
    server.child.send_signal(signal.SIGHUP)
    limit_files(server, None)
    await eventually(lambda: not server.running, "the stop")
    assert server.child.returncode == 0
    server.start()
    assert [record_of(server, code)["status"] for code in codes] == ["finished"] * 2


async def test_a_second_order_to_stop_names_what_is_lost_and_fails(start_server):
    server = start_server(**SETTINGS)
    codes = await finish_two_matches_on_a_full_disk(server)
    await ask_to_stop_in_vain(server, signal.SIGINT)
    assert server.stop() == 1
    assert f"Stopped without saving 2 matches: {', '.join(codes)}" in server.log_text()


async def test_another_server_names_what_is_lost(start_server):
    server = start_server(command=[*UVICORN, "--port", "{port}", "--no-access-log"], **SETTINGS)
    await finish_two_matches_on_a_full_disk(server)
    server.stop()
    assert "Stopped without saving 2 matches" in server.log_text()


async def test_with_redis_a_stop_loses_nothing_and_need_not_wait(start_server, redis_server):
    server = start_server(REDIS_URL=redis_server.url, **SETTINGS)
    codes = await finish_two_matches_on_a_full_disk(server)
    assert server.stop() == 0
    server.start()
    await eventually(lambda: record_of(server, codes[1])["status"] == "finished", "the record")


@pytest.mark.parametrize(
    ("is_new", "room"), [(False, 0), (True, 0), (True, 200_000)], ids=["old", "new", "nearly full"]
)
def test_a_start_names_the_disk(tmp_path, new_data_dir, is_new, room):
    folder = tmp_path if is_new else new_data_dir()
    limited = (require("prlimit", install="util-linux"), f"--fsize={room}", sys.executable, "-B")
    program = (*limited, *SLEEP_GAME[1:])
    result = run_command("serve", "--port", free_port(), program=program, SLEEP_DATA_DIR=folder)
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    assert line.startswith(f"The disk that holds {folder} is full")
