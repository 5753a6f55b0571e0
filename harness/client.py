"""A program that plays through the public interface, as other people's would."""

import asyncio
import json
import secrets
from collections import Counter
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidHandshake

from harness.processes import PATIENCE


def api(server, method, path, token=None, **options):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    headers |= options.pop("headers", {})
    url = f"{server.url}/api/v1/{path}"
    # No TLS here, and loading certificates would cost more than the request.
    return httpx.request(method, url, headers=headers, timeout=PATIENCE, verify=False, **options)


def post(server, path, token=None, **body):
    response = api(server, "POST", path, token, json=body)
    assert response.is_success, response.text
    return response.json()


def guest(server, name="Ada"):
    return post(server, "guests", name=name)["token"]


def account(server):
    """The token of a new account. The interface cannot make one, so the server's shell does."""
    script = (
        "from accounts import tokens; from accounts.models import Player;"
        f"print(tokens.issue(Player.objects.create_user('Teacher {secrets.randbelow(10**9)}')))"
    )
    return server.manage("shell", "-v0", "-c", script).strip()


def record_of(server, code, token=None):
    return api(server, "GET", f"matches/{code}", token).json()


def open_table(server, people=2, **setup):
    """A lobby with `people` guests seated. Returns its code and their tokens."""
    tokens = [guest(server, f"Player {number}") for number in range(people)]
    setup.setdefault("seats", people + len(setup.get("bots", ())))
    code = post(server, "tables", tokens[0], **setup)["code"]
    for token in tokens[1:]:
        post(server, f"tables/{code}/join", token)
    return code, tokens


async def eventually(condition, what, seconds=PATIENCE):
    """Poll something outside this process, off the loop so that sockets go on being read."""
    try:
        async with asyncio.timeout(seconds):
            while not (found := await asyncio.to_thread(condition)):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    except TimeoutError:
        raise AssertionError(f"Gave up waiting for {what}") from None
    return found


def least_useful(hand):
    ranks = Counter(card[0] for card in hand)
    return min(hand, key=lambda card: ranks[card[0]])


def has_four(hand):
    return 4 in Counter(card[0] for card in hand).values()


def best_move(view):
    """What an attentive player sends on seeing `view`, if anything."""
    you, phase, number = view["you"], view["phase"], view["round"]
    moment = {"round": number, "deal": view["deal"]}
    if view["paused"] or (you is not None and view["seats"][you]["out"]):
        return None
    if phase == "passing" and has_four(view["hand"]):
        return {"type": "call", **moment}
    if phase == "passing" and you in view["waiting_for"]:
        passes = view["seats"][you]["passes"] if view["turn"] is None else view["passes"]
        return {"type": "pass", **moment, "passes": passes, "card": least_useful(view["hand"])}
    if phase == "race" and not view["seats"][you]["asleep"]:
        return {"type": "call", **moment}
    if phase == "result" and not view["seats"][you]["ready"]:
        return {"type": "ready", "round": number}
    return None


def with_changes(view, changes):
    """The next view of a socket that was opened with `?changes`."""
    seats = [
        seat and seat | changes["seats"].get(str(number), {})
        for number, seat in enumerate(view["seats"])
    ]
    return view | changes | {"type": "view", "seats": seats}


class Socket:
    """One connection, which keeps all that it receives."""

    def __init__(self, server, connection):
        self.server = server
        self.connection = connection
        self.views = []
        self.changes = []
        self.replies = []
        self.is_closed = False
        self._news = asyncio.Condition()
        self._reader = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, server, code, token=None, headers=None, query="", **options):
        headers = ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
        url = f"{server.ws_url}/ws/v1/tables/{code}{query}"
        options = {"proxy": None, "open_timeout": PATIENCE, "ping_interval": None} | options
        return cls(server, await connect(url, additional_headers=headers, **options))

    @classmethod
    async def seated(cls, *args, **options):
        """Open, and wait for the first view."""
        socket = await cls.open(*args, **options)
        await socket.until(lambda view: True)
        return socket

    @property
    def view(self):
        return self.views[-1]

    async def _read(self):
        with suppress(ConnectionClosed):
            async for frame in self.connection:
                message = json.loads(frame)
                if message["type"] == "changes":
                    self.changes.append(message)
                    message = with_changes(self.view, message)
                (self.views if message["type"] == "view" else self.replies).append(message)
                async with self._news:
                    self._news.notify_all()
        self.is_closed = True
        async with self._news:
            self._news.notify_all()

    async def wait(self, condition, seconds=PATIENCE):
        try:
            async with asyncio.timeout(seconds), self._news:
                await self._news.wait_for(lambda: self.is_closed or condition())
        except TimeoutError:
            raise AssertionError(f"Gave up at {self.views[-1:]}, {self.replies[-3:]}") from None

    async def until(self, condition, seconds=PATIENCE):
        await self.wait(lambda: self.views and condition(self.view), seconds)
        assert self.views, f"Closed with {self.connection.close_code}"
        assert condition(self.view), f"Closed with {self.connection.close_code} at {self.view}"
        return self.view

    async def closed(self):
        await self.wait(lambda: False)
        return self.connection.close_code

    async def send(self, **message):
        await self.connection.send(json.dumps(message))

    async def replies_to(self, *frames):
        """Send frames, and return what they were answered. A ping marks the end of that."""
        start = len(self.replies)
        for frame in frames:
            await self.connection.send(json.dumps(frame) if isinstance(frame, dict) else frame)
        await self.send(type="ping", id="end")
        await self.wait(lambda: any(reply["id"] == "end" for reply in self.replies[start:]))
        return self.replies[start:-1]

    async def refusal(self, frame):
        """The code that a frame is refused with, or None."""
        replies = await self.replies_to(frame)
        return replies[0]["code"] if replies else None

    async def play(self, until=lambda view: view["phase"] == "over"):
        """Play until a view meets `until`, or the socket closes. Returns whether one did."""
        answered = None
        while True:
            await self.wait(lambda seen=answered: self.views and self._moment() != seen)
            if self.views and until(self.view):
                return True
            if self.is_closed:
                return False
            answered = self._moment()
            if move := best_move(self.view):
                with suppress(ConnectionClosed):
                    await self.send(**move)

    def _moment(self):
        return len(self.views), sum(reply.get("code") == "unavailable" for reply in self.replies)

    async def close(self):
        await self.connection.close()
        await self._reader


async def start_match(servers, people=2, **setup):
    """A match under way, its sockets dealt round the servers. Returns code, tokens and sockets."""
    servers = servers if isinstance(servers, list) else [servers]
    code, tokens = await asyncio.to_thread(open_table, servers[0], people, **setup)
    sockets = [
        await Socket.seated(servers[seat % len(servers)], code, token)
        for seat, token in enumerate(tokens)
    ]
    await asyncio.to_thread(post, servers[0], f"tables/{code}/start", tokens[0])
    for socket in sockets:
        await socket.until(lambda view: view["phase"] != "lobby")
    return code, tokens, sockets


async def play(sockets, **until):
    assert all(await asyncio.gather(*(socket.play(**until) for socket in sockets)))


async def make_passes(sockets, count):
    """Pass `count` cards at a table of people, and wait until everybody has seen the last."""
    for _ in range(count):
        view = sockets[0].view
        giver = sockets[view["turn"]]
        card = giver.view["hand"][0]
        await giver.send(type="pass", round=view["round"], passes=view["passes"], card=card)
        for socket in sockets:
            await socket.until(lambda seen, passes=view["passes"]: seen["passes"] > passes)


async def reconnect(servers, code, token, query=""):
    """Try each server in turn until one gives a view, as a client behind a proxy would."""
    async with asyncio.timeout(PATIENCE):
        while True:
            for server in servers:
                with suppress(OSError, InvalidHandshake, AssertionError):
                    return await Socket.seated(server, code, token, query=query)
            await asyncio.sleep(0.05)
