"""What a killed server leaves in Redis, kept with its database for later releases to take over."""

import asyncio
import base64
import json
import sqlite3
from contextlib import closing

from tests.live.client import Socket, make_passes, open_table, play, start_match
from tests.support.redis import RedisServer
from tests.support.server import Server

# A table keeps its own timing, so these must not be abandoned however late they are opened.
TIMING = "abandon=999999999999,result=50"


async def keep(stem, folder, tree):
    """Write STEM.json and STEM.zip, with the release whose source is in `tree`."""
    redis = RedisServer(folder).start()
    site = {"SLEEP_DATA_DIR": folder / "data", "SLEEP_SECRET_KEY": "a-test-fixture-and-no-secret"}
    server = Server(folder / "log", cwd=tree, REDIS_URL=redis.url, SLEEP_TIMING=TIMING, **site)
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
    lobby = code, tokens, [await Socket.seated(server, code, token) for token in tokens]
    going = await start_match(server, people=3, limit=3, turn_seconds=0)
    ended = await start_match(server, people=3, limit=1, turn_seconds=0)
    with closing(sqlite3.connect(server.data_dir / "sleep.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")  # From here on, rounds stay in Redis's queue.
        await play(ended[2])
        await play(going[2], until=lambda view: view["round"] == 3)
        await make_passes(going[2], 7)
        server.kill()
    return {
        name: {"code": code, "tokens": tokens, "views": [socket.view for socket in sockets]}
        for name, (code, tokens, sockets) in {
            "lobby": lobby,
            "going": going,
            "ended": ended,
        }.items()
    }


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
