"""The socket that follows a tournament, on a real server."""

import asyncio

import pytest
from websockets.exceptions import ConnectionClosed

from harness.client import guest, post
from harness.entrants import follow, news, open_tournament, sheet_of
from harness.server import QUICK_BOTS


async def test_it_sends_what_the_route_gives_on_connecting_and_after_each_change(site):
    code, organiser, [ada, *_] = await asyncio.to_thread(open_tournament, site, 4)
    async with follow(site, code.lower(), ada) as own, follow(site, code) as watcher:
        assert await news(own) == {"type": "tournament", **sheet_of(site, code, ada)}
        assert (await news(watcher))["you"] is None
        post(site, f"tournaments/{code}/start", organiser)
        seated, watched = await news(own), await news(watcher)
        assert seated == {"type": "tournament", **sheet_of(site, code, ada)}
        assert seated["table"] == seated["tables"][0]["code"]
        assert watched == seated | {"you": None, "table": None}


@pytest.mark.parametrize(("token", "close"), [("wrong", 4401), (None, 4404)])
async def test_a_bad_token_or_code_closes_it(site, token, close):
    async with follow(site, "AAAAAAA", token) as socket:
        with pytest.raises(ConnectionClosed):
            await socket.recv()
    assert socket.close_code == close


async def test_alone_a_server_carries_on_after_a_restart_and_a_socket_counts_as_back(start_server):
    quick = "roll_call=500,away=50,easy_call=20,bot_choose_min=5,bot_choose_max=10,interval=600000"
    server = start_server(SLEEP_TIMING=f"{QUICK_BOTS},{quick}")
    code, organiser, [ada, *_] = open_tournament(server, 4, rounds=1)
    post(server, f"tournaments/{code}/start", organiser)
    server.kill()
    server.start()
    async with follow(server, code) as watcher:
        sheet = await news(watcher, lambda sheet: sheet["status"] == "interval")
        assert {line["state"] for line in sheet["standings"]} == {"away"}
        async with follow(server, code, ada) as own:
            back = await news(own)
        present = [line["id"] for line in back["standings"] if line["state"] == "present"]
        assert present == [back["you"]]
        await asyncio.to_thread(server.stop)
        await watcher.wait_closed()
        assert watcher.close_code == 4503


async def test_an_organiser_counts_as_there_only_while_their_page_is_open(start_server):
    server = start_server(SLEEP_TIMING="organiser_gone=1000,heartbeat=100")
    code, organiser, _ = open_tournament(server, 0)
    async with follow(server, code, guest(server)) as watcher:
        await news(watcher, lambda sheet: not sheet["attended"])
        async with follow(server, code, organiser):
            await news(watcher, lambda sheet: sheet["attended"])
        await news(watcher, lambda sheet: not sheet["attended"])
