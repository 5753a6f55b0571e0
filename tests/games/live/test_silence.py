"""A connection that goes silent without closing, under each server."""

import pytest

from games.live.socket_extras import SocketExtras
from harness.client import Socket, open_table, post
from harness.server import SHORT_PATH, SLEEP_GAME, UVICORN

TIMING = "heartbeat=100,quiet=1500,away=2000"
LONG_BEFORE_A_SERVER_GIVES_UP = 12


def test_a_line_is_pinged_once_and_then_has_time_to_answer():
    beats, pings = [], []
    extras = SocketExtras(lambda: pings.append(len(beats) + 1))
    for _ in range(7):
        beats.append(extras.is_silent_after(1000, 6000))
    assert (pings, beats) == ([3], [False] * 5 + [True] * 2)
    extras.quiet_ms = 0
    assert not extras.is_silent_after(1000, 6000)


@pytest.mark.parametrize(
    ("command", "steady"),
    [
        ([*SLEEP_GAME, "serve"], False),
        ([*UVICORN, *SHORT_PATH], False),
        ([*UVICORN], True),
    ],
    ids=["daphne", "uvicorn-short-path", "uvicorn"],
)
async def test_a_silent_seat_gets_its_stand_in_and_a_quiet_one_does_not(
    start_server, command, steady
):
    server = start_server(command=[*command, "--port", "{port}"], SLEEP_TIMING=TIMING)
    code, tokens = open_table(server, turn_seconds=0)
    post(server, f"tables/{code}/start", tokens[0])
    quiet, silent = [await Socket.seated(server, code, token) for token in tokens]
    await silent.send(type="ping", id=0, steady=steady)
    silent.connection.transport.pause_reading()

    await quiet.until(
        lambda view: view["seats"][1]["away"] and not view["seats"][1]["online"],
        LONG_BEFORE_A_SERVER_GIVES_UP,
    )
    assert all(view["seats"][0]["online"] for view in quiet.views), "it only answers pings"

    silent.connection.transport.resume_reading()
    await silent.send(type="ping", id=1)
    await quiet.until(lambda view: view["seats"][1]["online"] and not view["seats"][1]["away"])
    assert not silent.is_closed
