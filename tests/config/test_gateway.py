"""Requests that are slow to come, and those that must not wait for others."""

import asyncio
import select
import socket
from types import SimpleNamespace

import pytest

from config.server import gateway
from games.process import runtime
from games.process.pace import Pace
from harness.processes import PATIENCE

DRIP_SECONDS = 0.05


@pytest.fixture
def running(monkeypatch):
    monkeypatch.setattr(runtime, "_current", SimpleNamespace(pace=Pace(request=50)))


def scope_of(path, method="GET"):
    return {"type": "http", "method": method, "path": path, "headers": []}


@pytest.mark.usefixtures("running")
async def test_files_and_health_are_served_while_pages_wait(monkeypatch):
    monkeypatch.setattr(gateway, "SLOW_PAGE_SECONDS", 3600)
    served, pages_may_end = [], asyncio.Event()

    async def application(scope, receive, send):
        served.append(scope["path"])
        if scope["path"] == "/":
            await pages_may_end.wait()

    async def receive():
        return {"type": "http.request"}

    site = gateway.Gateway(application)
    pages = asyncio.gather(*(site(scope_of("/"), receive, None) for _ in range(10)))
    async with asyncio.timeout(PATIENCE):
        for path in ("/static/1/site.css", "/healthz"):
            await asyncio.create_task(site(scope_of(path), receive, None))
    assert served == ["/", "/", "/static/1/site.css", "/healthz"]
    pages_may_end.set()
    await pages


@pytest.mark.usefixtures("running")
async def test_a_dripping_body_is_cut_off_under_any_server():
    async def drip():
        await asyncio.sleep(0.01)
        return {"type": "http.request", "body": b" ", "more_body": True}

    sent = asyncio.Queue()
    async with asyncio.timeout(PATIENCE):
        await gateway.Gateway(None)(scope_of("/", "POST"), drip, sent.put)
    start = sent.get_nowait()
    assert start["status"] == 408
    assert (b"connection", b"close") in start["headers"]


def drip_into(client, beginning):
    """Send a byte at a time until the server speaks, and return its first words."""
    client.sendall(beginning)
    for _ in range(int(PATIENCE / DRIP_SECONDS)):
        if select.select([client], [], [], DRIP_SECONDS)[0]:
            return client.recv(4096)
        client.sendall(b"a")
    raise AssertionError("The request was never cut off")


def test_serve_cuts_off_a_dripping_request_but_not_a_connection_at_rest(start_server):
    address = "127.0.0.1", start_server(SLEEP_TIMING="request=400").port

    def is_answered(client):
        client.sendall(b"HEAD /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
        return client.recv(4096).startswith(b"HTTP/1.1 200")

    with socket.create_connection(address, PATIENCE) as resting:
        assert is_answered(resting)
        for beginning in (
            b"GET /",
            b"GET / HTTP/1.1\r\nHost: ",
            b"POST /api/v1/guests HTTP/1.1\r\nHost: x\r\nContent-Length: 60000\r\n\r\n",
        ):
            with socket.create_connection(address, PATIENCE) as client:
                assert drip_into(client, beginning).startswith(b"HTTP/1.1 408")
        assert is_answered(resting)
        assert drip_into(resting, b"GET /").startswith(b"HTTP/1.1 408")
