"""What a pass costs, by counting, and what an operator can see."""

import httpx

from harness.client import make_passes, start_match

ONLY_PLAY = "sweep=600000,heartbeat=600000,upkeep=600000"


async def test_a_pass_is_one_round_trip_to_redis_and_no_sql(
    start_server, redis_server, postgres_server
):
    server = start_server(
        REDIS_URL=redis_server.url,
        DATABASE_URL=postgres_server.url,
        SLEEP_RATE_LIMITS="off",
        SLEEP_TIMING=ONLY_PLAY,
    )
    *_, sockets = await start_match(server, people=4, turn_seconds=0)
    await make_passes(sockets, 1)
    latest_query = "SELECT max(query_start) FROM pg_stat_activity WHERE pid <> pg_backend_pid()"
    with redis_server.client() as redis, postgres_server.connect() as database:
        last_asked = database.execute(latest_query).fetchone()
        redis.config_resetstat()
        await make_passes(sockets, 150)
        calls = {name[8:]: each["calls"] for name, each in redis.info("commandstats").items()}
        assert database.execute(latest_query).fetchone() == last_asked
    within_the_script = {"time": 150, "hget": 150, "hset": 300, "zadd": 150}
    assert calls == {"config|resetstat": 1, "evalsha": 150, **within_the_script}


async def test_metrics_are_there_only_when_asked_for(site, start_server):
    async with httpx.AsyncClient(verify=False) as client:
        assert (await client.get(f"{site.url}/metrics")).status_code == 404
        server = start_server(SLEEP_METRICS="on", SLEEP_TIMING="bot_pass_min=5,bot_pass_max=10")
        *_, [socket] = await start_match(server, people=1, bots=["easy"], turn_seconds=0)
        await socket.play(until=lambda view: view["passes"] >= 3 or view["phase"] != "passing")
        page = (await client.get(f"{server.url}/metrics")).text
    figures = dict(line.rsplit(" ", 1) for line in page.splitlines() if not line.startswith("#"))
    assert (figures["sleep_tables"], figures["sleep_sockets"]) == ("1.0", "1.0")
    assert figures["sleep_unwritten_rounds"] == "0.0"
    assert float(figures["sleep_action_seconds_count"]) >= 1
    assert float(figures["sleep_timer_lateness_seconds_count"]) >= 1
