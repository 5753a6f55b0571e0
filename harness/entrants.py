"""Programs that play a tournament on real servers, through the public interface."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from harness.client import api, guest, post, reconnect
from harness.processes import PATIENCE


def open_tournament(server, entrants, **choices):
    """Returns its code, the organiser's token and those of the entrants."""
    organiser = guest(server, "Teacher")
    code = post(server, "tournaments", organiser, **choices)["code"]
    return code, organiser, enter(server, code, [f"Pupil {n}" for n in range(entrants)])


def enter(server, code, names):
    tokens = [guest(server, name) for name in names]
    for token in tokens:
        post(server, f"tournaments/{code}/join", token)
    return tokens


def open_class_game(server, teacher, names, **choices):
    """Returns the codes of a new class and of its game, and a token for each pupil's device."""
    school_class = post(server, "classes", teacher, name="4B", pupils=names)["code"]
    code = post(server, "tournaments", teacher, **{"class": school_class}, **choices)["code"]
    tokens = [guest(server, "Laptop") for _ in names]
    for pupil, token in zip(sheet_of(server, code)["free"], tokens, strict=True):
        post(server, f"tournaments/{code}/join", token, pupils=[pupil["id"]])
    return school_class, code, tokens


def sheet_of(server, code, token=None):
    return api(server, "GET", f"tournaments/{code}", token).json()


def follow(server, code, token=None, **options):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    url = f"{server.ws_url}/ws/v1/tournaments/{code}"
    options |= {"proxy": None, "open_timeout": PATIENCE, "ping_interval": None}
    return connect(url, additional_headers=headers, **options)


async def news(socket, condition=lambda sheet: True):
    async with asyncio.timeout(PATIENCE):
        while not condition(sheet := json.loads(await socket.recv())):
            pass
    return sheet


async def play_table(servers, table, token, go):
    """To its end, coming back after any fault. It makes no move until `go` is set."""
    while True:
        socket = await reconnect(servers, table, token)
        try:
            await go.wait()
            if await socket.play():
                return
        finally:
            await socket.close()


async def play_tournament(servers, code, token, go):
    """Go to each table as it is given, and return the last news."""
    played = set()
    while True:
        for server in servers:
            with suppress(OSError, InvalidHandshake, ConnectionClosed):
                async with follow(server, code, token) as socket:
                    async for frame in socket:
                        sheet = json.loads(frame)
                        if sheet["status"] in ("finished", "abandoned"):
                            return sheet
                        if sheet["table"] and sheet["table"] not in played:
                            await play_table(servers, sheet["table"], token, go)
                            played.add(sheet["table"])
        await asyncio.sleep(0.05)
