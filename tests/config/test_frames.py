"""Frames of every shape, on both servers that have a short path for the usual one."""

import json

import pytest
from websockets.frames import Frame, Opcode

from config.server import short_frames
from harness.client import Socket, make_passes, open_table, start_match
from harness.server import SHORT_PATH, UVICORN, Server


@pytest.fixture(scope="module")
def uvicorn_site(new_data_dir, tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("uvicorn") / "server.log",
        [*UVICORN, *SHORT_PATH, "--port", "{port}"],
        SLEEP_DATA_DIR=new_data_dir(),
        SLEEP_RATE_LIMITS="off",
    )
    yield server.start()
    server.kill()


@pytest.fixture(params=["site", "uvicorn_site"], ids=["daphne", "uvicorn"])
def server(request):
    server = request.getfixturevalue(request.param)
    yield server
    server.assert_clean_log()


def masked(payload, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


def ping(id):
    return masked(json.dumps({"type": "ping", "id": id}).encode())


@pytest.mark.parametrize("length", [1, 2, 125, 126, 0xFFFF, 0x10000])
def test_the_short_path_agrees_with_the_websockets_library(length):
    text = "é" * (length // 2) + "x" * (length % 2)
    sent, received = masked(text.encode()), Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
    assert short_frames.text_in(sent) == (text if length <= 125 else None)
    assert short_frames.frame_of(text) == (received if length <= 0xFFFF else None)
    assert short_frames.masked_size(length) == len(sent)


def test_the_short_path_takes_nothing_but_one_whole_text():
    for data in (
        masked(b"\xff"),
        masked(b"text", Opcode.BINARY),
        masked(b"text", fin=False),
        masked(b"text")[:-1],
        masked(b"text") * 2,
        Frame(Opcode.TEXT, b"not masked").serialize(mask=False),
    ):
        assert short_frames.text_in(data) is None


def test_the_short_path_knows_an_empty_ping_and_its_answer():
    assert Frame(Opcode.PING, b"").serialize(mask=False) == short_frames.EMPTY_PING
    pong = masked(b"", Opcode.PONG)
    assert short_frames.is_empty_pong(pong)
    for data in (pong[:-1], pong + ping(1), masked(b"x", Opcode.PONG), masked(b"", Opcode.PING)):
        assert not short_frames.is_empty_pong(data)


async def test_the_rest_of_a_frame_is_not_taken_for_a_frame_of_its_own(server):
    code, _ = open_table(server)
    socket, other = [await Socket.seated(server, code) for _ in range(2)]
    # Under a mask of zeros, the second write is byte for byte a whole ping.
    rest = ping("inside")
    socket.connection.transport.write(bytes([0x82, 0x80 | len(rest), 0, 0, 0, 0]))
    await other.replies_to()  # By its answer, the server has read the first write alone.
    socket.connection.transport.write(rest)
    await socket.wait(lambda: socket.replies)
    assert [reply.get("code") for reply in socket.replies] == ["bad_message"]
    assert await socket.replies_to({"type": "ping", "id": 1}) == [{"type": "pong", "id": 1}]


async def test_frames_that_arrive_together_are_answered_in_order(server):
    socket = await Socket.seated(server, open_table(server)[0])
    socket.connection.transport.write(ping(1) + masked(b"", Opcode.PING) + ping(2))
    await socket.replies_to({"type": "ping", "id": 3})
    assert [reply["id"] for reply in socket.replies] == [1, 2, 3, "end"]


@pytest.mark.parametrize("size", [4097, 3_000_000])
async def test_a_message_over_4_kib_closes_the_socket(server, size):
    socket = await Socket.seated(server, open_table(server)[0])
    assert (
        await socket.refusal(json.dumps({"type": "ping"}).ljust(4095, " ") + "x") == "bad_message"
    )
    await socket.connection.send("é" * (size // 2) + "x")
    assert await socket.closed() == 4413


async def test_a_message_may_come_in_fragments(server):
    socket = await Socket.seated(server, open_table(server)[0])
    assert await socket.replies_to(['{"type": "pi', 'ng", "id": "é"}']) == [
        {"type": "pong", "id": "é"}
    ]


async def test_a_client_that_stops_reading_is_given_only_the_newest_view(server):
    code, _, sockets = await start_match(server, turn_seconds=0)
    stalled = await Socket.seated(server, code)
    transport = stalled.connection.transport
    transport.pause_reading()
    transport.set_write_buffer_limits(high=1 << 30)
    # Its pongs pile up until the server stops reading from it, and so its own writes pile up.
    ping, sent = json.dumps({"type": "ping", "id": "x" * 4000}), 0
    while transport.get_write_buffer_size() < 8_000_000:
        await stalled.connection.send(ping)
        sent += 1
        assert sent < 20_000, "the server took in 80 MB that it could not answer"
        if sent % 50 == 0:
            await sockets[0].replies_to()

    await make_passes(sockets, 100)
    transport.resume_reading()
    await stalled.until(lambda view: view["passes"] == 100)
    passes = [view["passes"] for view in stalled.views]
    assert (passes, len(passes) < 50) == (sorted(passes), True)
