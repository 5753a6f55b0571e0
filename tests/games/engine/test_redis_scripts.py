"""What providers ask of a script."""

import asyncio

from games.engine.redis import UNWRITTEN, RedisStore
from games.engine.store import ABSENT, Commit


async def test_scripts_declare_every_key_that_they_use(shared_redis):
    store = RedisStore(shared_redis.url)
    with shared_redis.client() as client, client.monitor() as monitor:
        client.flushall()
        commits = [
            Commit(code, expected, 1, code.encode(), 5, record)
            for code, expected, record in [
                ("A", ABSENT, True),
                ("B", ABSENT, False),
                ("lost", 7, True),
                ("C", ABSENT, True),
            ]
        ]
        await asyncio.gather(*map(store.commit, commits))
        queued = [await store.unwritten(commit.code) for commit in commits]
        await store.mark_written("A", b"A")
        await store.drop("A", 1)
        await store.beat("node", 1000)
        await store.close()
        client.echo("done")

        used, declared = set(), []
        while (seen := monitor.next_command())["command"] != "ECHO done":
            words = seen["command"].split()
            if seen["client_type"] != "lua":
                declared = words
            elif len(words) > 1:
                assert words[1] in declared
                used.add(words[1])
    assert {f"{UNWRITTEN}:A", f"{UNWRITTEN}:C"} <= used
    assert queued == [[b"A"], [], [], [b"C"]]
