"""A Redis that cannot host a match is refused at the start, in a line that says what is needed."""

import logging
from urllib.parse import quote

import httpx
import pytest
from django.core.management import CommandError
from redis.exceptions import NoPermissionError, ResponseError

from config.logs import OneLineFormatter, SameLineFilter
from config.server.preflight import check_redis
from config.server.redis_checks import require_now, warn_of_eviction
from games.engine.redis_clients import explain
from harness.processes import free_port, wait_until
from harness.redis import LEAST_RIGHTS, RedisServer
from harness.server import UVICORN, run_command

PASSWORD = "kumquat,persimmon;tangelo"


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"), "--save", "")
    yield server.start()
    server.kill()


@pytest.fixture
def admin(redis):
    with redis.client() as admin:
        yield admin
        admin.config_set("maxmemory", 0, "maxmemory-policy", "noeviction")
        admin.replicaof("NO", "ONE")


@pytest.fixture
def url_of_user(redis, admin):
    def make(*rules):
        admin.execute_command("ACL SETUSER", "site", "reset", "on", f">{PASSWORD}", *rules)
        return f"redis://site:{PASSWORD}@127.0.0.1:{redis.port}/0"

    return make


@pytest.fixture
def special_redis(tmp_path, request):
    def start(*options):
        server = RedisServer(tmp_path, "--save", "", *options)
        request.addfinalizer(server.kill)
        return server.start()

    return start


@pytest.fixture
def check(settings):
    def run(url):
        settings.REDIS_URL = url
        require_now.cache_clear()  # Each run stands for a new start.
        check_redis()
        warn_of_eviction(url)

    return run


@pytest.fixture
def refused(check):
    def run(url):
        with pytest.raises(CommandError) as refusal:
            check(url)
        [line] = str(refusal.value).splitlines()
        assert not any(part in line for part in ("kumquat", "persimmon", "tangelo"))
        return line

    return run


def test_the_least_rights_pass_and_nothing_is_left_behind(check, url_of_user, admin, caplog):
    check(url_of_user(*LEAST_RIGHTS))
    assert (admin.keys(), caplog.messages) == ([], [])


@pytest.mark.parametrize(
    ("rules", "needed"),
    [
        ("-@scripting", "+@scripting"),
        ("-evalsha", "+@scripting"),
        ("resetchannels", "&sleep*"),
        ("resetchannels &sleep:*", "&sleep*"),
        ("-publish", "+@pubsub"),
        ("-subscribe", "+@pubsub"),
        ("-pubsub", "+@pubsub"),
        ("resetkeys ~other:*", "~sleep:*"),
        ("-incrby", "incrby"),
        ("-time", "time"),
        ("-multi", "multi"),
    ],
)
def test_a_missing_right_is_named(refused, url_of_user, admin, rules, needed):
    assert needed in refused(url_of_user(*LEAST_RIGHTS, *rules.split()))
    assert admin.keys() == []


def test_scripting_that_is_taken_out_is_refused(refused, special_redis):
    assert "Lua scripts" in refused(special_redis("--rename-command", "EVAL", "").url)


def test_cluster_mode_is_refused(refused, special_redis):
    cluster = special_redis("--cluster-enabled", "yes", "--cluster-port", free_port())
    with cluster.client() as admin:
        admin.execute_command("CLUSTER ADDSLOTSRANGE", 0, 16383)
        admin.execute_command("ACL SETUSER", "default", "-info")
    for url in (cluster.url, f"{cluster.url[:-1]}1"):
        assert "without cluster mode" in refused(url)


def test_a_replica_is_refused(refused, redis, admin):
    admin.replicaof("127.0.0.1", redis.port)
    line = refused(redis.url)
    assert "READONLY" in line
    assert "primary" in line


def test_a_full_redis_is_let_through_because_only_a_server_can_empty_it(check, redis, admin):
    admin.config_set("maxmemory", 1)
    check(redis.url)


@pytest.mark.parametrize(
    ("policy", "warnings"),
    [("allkeys-lru", 1), ("allkeys-random", 1), ("volatile-lru", 0), ("noeviction", 0)],
)
def test_a_policy_that_can_drop_tables_is_warned_of(check, redis, admin, caplog, policy, warnings):
    admin.config_set("maxmemory-policy", policy)
    check(redis.url)
    assert [policy in line and "noeviction" in line for line in caplog.messages] == [
        True
    ] * warnings


def test_a_redis_that_keeps_its_policy_to_itself_passes(check, url_of_user, admin, caplog):
    admin.config_set("maxmemory-policy", "allkeys-lru")
    check(url_of_user(*LEAST_RIGHTS, "-info"))
    assert caplog.messages == []


def test_a_password_may_be_in_the_query(check, refused, redis, url_of_user):
    url_of_user(*LEAST_RIGHTS)
    check(f"{redis.url}?username=site&password={quote(PASSWORD)}")
    assert "WRONGPASS" in refused(f"{redis.url}?username=site&password=kumquat")
    assert "option" in refused(f"{redis.url}?username=site&password=kumquat&persimmon=tangelo")


def test_a_redis_that_repeats_the_password_is_not_quoted(refused, special_redis):
    port = special_redis("--rename-command", "AUTH", "").port
    assert "unknown command" in refused(f"redis://:{PASSWORD}@127.0.0.1:{port}")


@pytest.mark.parametrize(
    "error",
    [
        ResponseError("unknown command 'AUTH', with args beginning with: 'kumquat' "),
        NoPermissionError("User kum'quat,(x) has no permissions to run the 'eval' command"),
        ResponseError("Command # 1 (SET kumquat (1)) of pipeline caused error: no"),
    ],
)
def test_what_was_sent_is_left_out_of_lines_and_tracebacks(error):
    record = logging.makeLogRecord({"msg": "Broken", "exc_info": (type(error), error, None)})
    assert "quat" not in explain(error) + OneLineFormatter().format(record)


def test_a_reason_is_logged_once_a_minute():
    lines = [(0, "full"), (1, "full"), (2, "replica"), (59, "full"), (61, "full"), (61, "replica")]
    records = [logging.makeLogRecord({"created": at, "msg": line}) for at, line in lines]
    assert list(map(SameLineFilter().filter, records)) == [True, False, True, False, True, False]


def test_serve_and_uvicorn_refuse_alike(refusal, url_of_user, new_data_dir):
    settings = {"REDIS_URL": url_of_user(*LEAST_RIGHTS, "-eval"), "SLEEP_DATA_DIR": new_data_dir()}
    line = refusal("serve", "--port", free_port(), **settings)
    assert "Lua scripts" in line
    result = run_command("--port", free_port(), program=UVICORN, **settings)
    assert result.returncode != 0
    assert result.stderr.count(line) == 1
    assert "Traceback" not in result.stderr


def test_under_another_server_a_redis_that_is_away_is_waited_for(start_server, redis_server):
    redis_server.stop()
    server = start_server(
        wait=False, command=[*UVICORN, "--port", "{port}"], REDIS_URL=redis_server.url
    )
    wait_until(lambda: "Uvicorn running" in server.log_text() or not server.running)
    assert httpx.get(f"{server.url}/healthz", verify=False).status_code == 503
    redis_server.start()
    server.wait_until_ready()
