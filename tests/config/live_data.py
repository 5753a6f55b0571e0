"""What a killed server leaves in Redis, kept with its database for later releases to take over."""

import asyncio
import base64
import json
import sqlite3
from contextlib import closing

from harness.client import Socket, eventually, open_table, play, post, record_of, start_match
from harness.entrants import open_tournament, sheet_of
from harness.redis import RedisServer
from harness.server import Server
from tests.config.client import Visitor
from tests.config.kept_site import SECRET_KEY

# A table keeps its own timing, so these must not be abandoned however late they are opened.
NEVER_ABANDONED = "abandon=999999999999"
TIMING = f"{NEVER_ABANDONED},away=999999999999,host_gone=999999999999,result=50"
# Each is kept in its third round. By then Spoons has knocked out two, and Pig perhaps one.
GOING = {
    "going": {"people": 3, "limit": 3},
    "pig": {"people": 3, "game": "pig", "limit": 2},
    "spoons": {"people": 5, "game": "spoons"},
    "donkey": {"people": 3, "game": "donkey", "limit": 3},
    "deck": {"people": 3, "game": "pig", "deck": "times", "limit": 4},
}
OF_A_VIEW = (
    *("phase", "game", "round", "deal", "dealer", "turn", "ring", "waiting_for", "redealt"),
    *("hand", "chosen", "upcoming", "passes", "stock", "discards", "host", "locked"),
    *("deck", "fronts"),
)
OF_A_SEAT = (
    *("name", "face", "head_start_ms", "screen"),
    *("caught", "out", "place", "passes", "pile", "points", "fours"),
)
LOG_IN = """
from django.conf import settings
from django.test import Client
from accounts.tokens import player_for
browser = Client()
browser.force_login(player_for({token!r}))
print(settings.SESSION_COOKIE_NAME, browser.session.session_key)
"""


def essence_of(view):
    """What must outlast an upgrade. The first release kept whole views, which had fewer fields."""
    if "seats" not in view:
        return view
    essence = {name: view[name] for name in OF_A_VIEW if name in view}
    taken = [seat for seat in view["seats"] if seat]
    for name in OF_A_SEAT:
        if name in taken[0]:
            essence[f"seats' {name}"] = " ".join(str(seat.get(name)) for seat in taken)
    return essence


async def keep(stem, folder, tree):
    """Write STEM.json and STEM.zip, with the release whose source is in `tree`."""
    redis = RedisServer(folder).start()
    site = {"SLEEP_DATA_DIR": folder / "data", "SLEEP_SECRET_KEY": SECRET_KEY}
    site |= {"REDIS_URL": redis.url, "SLEEP_TIMING": TIMING, "SLEEP_RATE_LIMITS": "off"}
    server = Server(folder / "log", cwd=tree, **site)
    try:
        tables = await _play(server.start())
        with redis.client() as client:
            keys = {key.decode(): _dump(client, key) for key in sorted(client.keys("sleep:*"))}
    finally:
        server.kill()
        redis.kill()
    server.manage("backup", f"{stem}.zip")
    kept = {"tables": tables, "keys": {key: value for key, value in keys.items() if value}}
    stem.with_name(f"{stem.name}.json").write_text(json.dumps(kept, indent=1) + "\n")


async def _play(server):
    code, tokens = open_table(server, people=2, seats=3)
    post(server, f"tables/{code}/head-start", tokens[0], seat=1, ms=300)
    post(server, f"tables/{code}/join", tokens[0], companion="Owlet")
    tables = {"lobby": (code, tokens, await _sockets_at(server, code, tokens))}
    code, host, tokens, removed = _open_presented_table(server)
    tables["presented"] = code, tokens, await _sockets_at(server, code, tokens)
    for name, setup in {**GOING, "ended": {"people": 3, "limit": 1}}.items():
        tables[name] = await start_match(server, turn_seconds=0, **setup)
    # Its turn clock starts afresh when a later release opens it, and Sleep's is the longest.
    tournament, organiser, tokens = open_tournament(server, 4, game="sleep", heats=1, rounds=2)
    post(server, f"tournaments/{tournament}/start", organiser)
    [code] = sheet_of(server, tournament)["in_play"]
    heat = code, tokens, await _sockets_at(server, code, tokens)
    await eventually(lambda: record_of(server, code)["status"] == "playing", "the heat")

    with closing(sqlite3.connect(server.data_dir / "sleep.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")  # From here on, rounds stay in Redis's queue.
        await asyncio.gather(
            play(tables["ended"][2]),
            _play_into(heat[2], 2),
            *(_play_into(tables[name][2], 3) for name in GOING),
        )
        server.kill()
    kept = {
        name: {"code": code, "tokens": tokens, "views": [essence_of(s.view) for s in sockets]}
        for name, (code, tokens, sockets) in {"heat": heat, **tables}.items()
    }
    kept["heat"] |= {"tournament": tournament, "organiser": organiser}
    kept["presented"] |= {"presenter": host, "removed": removed}
    return kept


def _open_presented_table(server):
    """A lobby whose host has renamed one guest, removed another, locked it and stood up."""
    code, (host, *tokens, removed) = open_table(server, people=4, game="pig")
    post(server, "groups", removed, name="Outcasts")  # Or that guest would be deleted in a week.
    name, key = server.manage("shell", "-c", LOG_IN.format(token=host)).split()[-2:]
    browser = Visitor(server.url)
    browser.http.cookies[name] = key
    form = {"csrfmiddlewaretoken": browser.csrf_token("/account/face/")}
    buttons = {"rename": {"seat": 1, "name": "Swift Otter"}, "free-seat": {"seat": 3}}
    for button, fields in (buttons | {"lock": {}, "stand-up": {}}).items():
        assert browser.http.post(f"/t/{code}/{button}/", data=form | fields).is_redirect
    return code, host, tokens, removed


async def _sockets_at(server, code, tokens):
    return [await Socket.seated(server, code, token) for token in tokens]


async def _play_into(sockets, number):
    """Stop within that round, with a beat half chosen or with cards in piles."""
    await play(sockets, until=lambda view: view["round"] == number)
    for count in range(7):
        view = sockets[0].view
        seat = next(each for each in view["ring"] if each in view["waiting_for"])
        giver = next(each for each in sockets if each.view["you"] == seat)  # A heat seats by lot.
        own = view["seats"][seat]["passes"] if view["turn"] is None else count
        await giver.send(type="pass", round=number, passes=own, card=giver.view["hand"][0])
        for socket in sockets:
            await socket.until(lambda seen, count=count: seen["passes"] > count)


def _dump(client, key):
    """As the command that makes it again, since Redis's own dumps are tied to its version."""
    match client.type(key):
        case b"hash":
            command = [b"HSET", *(word for pair in client.hgetall(key).items() for word in pair)]
        case b"zset":
            scored = client.zrange(key, 0, -1, withscores=True)
            command = [b"ZADD", *(word for name, at in scored for word in (b"%d" % at, name))]
        case b"set":
            command = [b"SADD", *client.smembers(key)]
        case b"list":
            command = [b"RPUSH", *client.lrange(key, 0, -1)]
        case _:
            return None  # Counters of rate limits.
    return [base64.b64encode(word).decode() for word in command]


def load(client, keys):
    for key, words in keys.items():
        command, *arguments = map(base64.b64decode, words)
        client.execute_command(command.decode(), key, *arguments)


def write(stem, folder, tree):
    asyncio.run(keep(stem, folder, tree))
