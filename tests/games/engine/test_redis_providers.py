"""Redis as providers run it, under one server: a user of its own, limits, timeouts, failovers."""

import asyncio
import re
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

import httpx
import pytest

from games.engine import redis_trial
from harness.client import (
    api,
    eventually,
    guest,
    make_passes,
    open_table,
    play,
    record_of,
    start_match,
)
from harness.processes import free_port, wait_until
from harness.redis import LEAST_RIGHTS, RedisServer
from harness.server import Server

USER = "zoë,x;y@school"
PASSWORD = "kumquat,persimmon;t@ng/elo"
OTHER_PROGRAMS_OPTIONS = "decode_responses=True&max_connections=1&timeout=5&protocol=3"


def start_redis(folder):
    redis = RedisServer(folder, "--save", "", "--repl-diskless-sync-delay", "0").start()
    with redis.client() as admin:
        admin.execute_command("ACL SETUSER", USER, "on", f">{PASSWORD}", *LEAST_RIGHTS)
    return redis


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    redis = start_redis(tmp_path_factory.mktemp("redis"))
    yield redis
    redis.kill()


@pytest.fixture(scope="module")
def shared_server(redis, new_data_dir, tmp_path_factory):
    login = f"{quote(USER, safe=',;')}:{quote(PASSWORD, safe=',;')}"
    server = Server(
        tmp_path_factory.mktemp("server") / "server.log",
        SLEEP_DATA_DIR=new_data_dir(),
        REDIS_URL=f"redis://{login}@127.0.0.1:{redis.port}/0?{OTHER_PROGRAMS_OPTIONS}",
        SLEEP_TIMING="heartbeat=100",
    )
    with ExitStack() as cleanup:
        cleanup.callback(server.kill)
        yield server.start()


@pytest.fixture
def server(shared_server):
    yield shared_server.wait_until_ready()
    shared_server.assert_clean_log()
    assert not re.search("kumquat|persimmon|ng/elo|school", shared_server.log_text())


@pytest.fixture
def admin(redis):
    with redis.client() as admin:
        yield admin
        admin.config_set("maxclients", 100, "timeout", 0)


def health(server):
    return httpx.get(f"{server.url}/healthz", timeout=60, verify=False).status_code


def connections(admin):
    return [each for each in admin.client_list() if each["user"] == USER]


def denying(*rules):
    @contextmanager
    def fault(admin):
        admin.execute_command("ACL SETUSER", USER, *rules)
        yield
        admin.execute_command("ACL SETUSER", USER, *LEAST_RIGHTS)

    return fault


@contextmanager
def read_only(admin):
    admin.replicaof("127.0.0.1", admin.config_get("port")["port"])  # Of itself, so it never syncs.
    yield
    admin.replicaof("NO", "ONE")


@contextmanager
def full(admin):
    admin.config_set("maxmemory", 1)
    yield
    admin.config_set("maxmemory", 0)


@contextmanager
def unable_to_save(admin):
    in_the_way = Path(admin.config_get("dir")["dir"], "dump.rdb")
    in_the_way.mkdir()
    admin.config_set("save", "3600 1")
    admin.bgsave()
    yield
    admin.config_set("save", "")
    in_the_way.rmdir()


@contextmanager
def without_replicas(admin):
    admin.config_set("min-replicas-to-write", 1)
    yield
    admin.config_set("min-replicas-to-write", 0)


@contextmanager
def out_of_clients(admin):
    admin.config_set("maxclients", 1)
    admin.client_kill_filter(user=USER)
    yield
    admin.config_set("maxclients", 100)


@contextmanager
def password_changed(admin):
    admin.execute_command("ACL SETUSER", USER, "resetpass", ">another")
    admin.client_kill_filter(user=USER)
    yield
    admin.execute_command("ACL SETUSER", USER, f">{PASSWORD}")


FAULTS = {
    "read-only": (read_only, "READONLY You can't write against a read only replica"),
    "full": (full, "OOM command not allowed"),
    "unable to save": (unable_to_save, "MISCONF"),
    "without replicas": (without_replicas, "NOREPLICAS"),
    "out of clients": (out_of_clients, "max number of clients reached"),
    "password changed": (password_changed, "WRONGPASS"),
    "no scripts": (denying("-@scripting"), "NOPERM .*'eval"),
    "no counters": (denying("-incrby"), "NOPERM .*'incrby'"),
    "no cached scripts": (denying("-evalsha"), "NOPERM .*'evalsha'"),
    "no lists": (denying("-rpush"), "NOPERM .*'rpush'"),
    "no channels": (denying("resetchannels"), "NOPERM .*channel"),
    "too few channels": (denying("resetchannels", "&sleep:*"), "NOPERM .*channel"),
    "no subscribing": (denying("-subscribe"), "NOPERM .*'subscribe'"),
    "no publishing": (denying("-publish"), "NOPERM .*'publish'"),
}


async def test_a_match_is_hosted_with_the_least_rights_and_uses_nothing_untried(server, admin):
    def commands():
        return {name.removeprefix("cmdstat_") for name in admin.info("commandstats")}

    admin.config_resetstat()
    code, _, sockets = await start_match(server, limit=1)
    await play(sockets)
    await eventually(lambda: record_of(server, code).get("status") == "finished", "the record")
    queued = {command.split()[0].lower() for command in redis_trial.COMMANDS}
    asked = {"auth", "eval", "subscribe", "unsubscribe", "multi", "exec", "discard"}
    used = {name.partition("|")[0] for name in commands()} - {"client", "config", "info"}
    assert {"rpush", "incrby"} <= used <= queued | asked


@pytest.mark.parametrize(("fault", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_unhealthy_while_it_lasts_and_is_logged_once(server, admin, fault, words):
    token = guest(server)
    earlier = len(server.log_text())
    with fault(admin):
        wait_until(lambda: health(server) == 503, "ill health", timeout=10)
        for _ in range(3):
            api(server, "POST", "guests", json={"name": "Bo"})
            assert health(server) == 503
        # Before this fault too: two faults may be refused in the same words, which are said once.
        wait_until(lambda: re.search(words, server.log_text()), words, timeout=10)
        lines = re.findall(r"WARNING .*", server.log_text()[earlier:])
    wait_until(lambda: health(server) == 200, "health")
    assert api(server, "POST", "tables", token, json={"seats": 2}).status_code == 201
    assert sorted(lines) == sorted(set(lines))


def test_requests_share_their_connections(server, admin):
    guest(server)
    opened = admin.info("stats")["total_connections_received"]
    for _ in range(30):
        guest(server)
    # The store's pool may still grow, when chores meet.
    assert admin.info("stats")["total_connections_received"] - opened < 8


def test_the_first_table_after_a_quiet_spell_is_made(server, admin):
    open_table(server)
    guest(server)
    [of_limits] = [each["id"] for each in connections(admin) if each["cmd"] == "incrby"]
    admin.config_set("timeout", 1)
    wait_until(lambda: of_limits not in [each["id"] for each in connections(admin)], "a hang-up")
    open_table(server)


def test_a_subscriber_that_cannot_come_back_is_unhealthy(server, admin):
    earlier = len(server.log_text())
    [subscriber] = [each for each in connections(admin) if int(each["sub"]) > 1]
    admin.config_set("maxclients", 1)
    admin.client_kill_filter(_id=subscriber["id"])
    wait_until(lambda: health(server) == 503, "ill health", timeout=10)
    wait_until(lambda: "max number of clients" in server.log_text()[earlier:], timeout=10)


async def test_after_a_failover_every_connection_moves_and_play_goes_on(
    server, redis, admin, tmp_path, request
):
    code, _, sockets = await start_match(server, turn_seconds=0)
    await make_passes(sockets, 2)
    successor = start_redis(tmp_path)
    request.addfinalizer(successor.kill)
    with successor.client() as promoted, server.frozen():
        promoted.replicaof("127.0.0.1", redis.port)
        wait_until(lambda: promoted.info("replication")["master_link_status"] == "up", "a replica")
        # The address moves, as a provider's name does, and open connections stay where they were.
        promoted.replicaof("NO", "ONE")
        admin.config_set("port", free_port())
        promoted.config_set("port", redis.port)
        admin.replicaof("127.0.0.1", redis.port)

    await eventually(lambda: health(server) == 200 and not connections(admin), "the move", 20)
    await make_passes(sockets, 2)
    assert (sockets[0].view["passes"], sockets[0].view["redealt"]) == (4, None)
    await asyncio.to_thread(open_table, server)
    with redis.client() as promoted:
        assert f"sleep__group__table.{code}".encode() in promoted.pubsub_channels()
