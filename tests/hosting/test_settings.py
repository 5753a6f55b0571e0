"""Settings from the environment, the secret key and the log."""

import logging
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import data_folder, environment
from config.logs import OneLineFormatter
from games.live import pace
from tests.support.processes import free_port
from tests.support.server import SLEEP_GAME, UVICORN, manage


def switch(name):
    return environment.switch(name, default=True)


@pytest.mark.parametrize(
    ("read", "value", "expected"),
    [
        (switch, "", True),
        (switch, " OFF ", False),
        (environment.milliseconds, "result=300, Ping = 5,", {"result": 300, "ping": 5}),
        (environment.origin, " HTTPS://Sleep.Example:443/ ", "https://sleep.example"),
        (environment.origin, "https://sleep.example:8443", "https://sleep.example:8443"),
        (environment.origin, "http://[::1]:8000", "http://[::1]:8000"),
        (environment.origin, "https://sonnö.example", "https://xn--sonn-8qa.example"),
        (environment.redis_url, "Redis://:Secret@cache/1", "redis://:Secret@cache/1"),
    ],
)
def test_ordinary_spellings_are_understood(monkeypatch, read, value, expected):
    monkeypatch.setenv("SETTING", value)
    assert read("SETTING") == expected


@pytest.mark.parametrize(
    ("read", "value"),
    [
        (switch, "perhaps"),
        (environment.milliseconds, "result=-1"),
        (environment.milliseconds, "result"),
        (environment.origin, "sleep.example"),
        (environment.origin, "https://"),
        (environment.origin, "https://sleep.example/game"),
        (environment.origin, "https://sleep.example:99999"),
        (environment.origin, "https://user:hunter2@sleep.example"),
        (environment.redis_url, "localhost:6379"),
        (environment.postgres, "mysql://user:hunter2@host/sleep"),
        (environment.postgres, "postgres://user:hunter2@host"),
        (environment.postgres, "postgres://user:hunter2@host:port/sleep"),
        (environment.mail, "imap://user:hunter2@host"),
    ],
)
def test_a_bad_value_is_refused_by_name_without_showing_a_password(monkeypatch, read, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match=r"^SETTING must ") as refused:
        read("SETTING")
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("command", ["serve", "migrate", "copy-to-postgres"])
def test_a_bad_setting_is_one_line_from_any_command(refusal, command):
    assert "SLEEP_METRICS must be on or off" in refusal(command, SLEEP_METRICS="maybe")


@pytest.mark.parametrize("program", [(*SLEEP_GAME, "serve"), UVICORN], ids=["serve", "uvicorn"])
def test_a_shortest_wait_above_the_longest_is_one_line_at_the_start(refusal, program):
    line = refusal("--port", free_port(), program=program, SLEEP_TIMING="bot_pass_min=601")
    assert line == "SLEEP_TIMING must have bot_pass_min (601) no higher than bot_pass_max (600).\n"


@pytest.mark.parametrize(
    ("name", "ms"),
    [
        ("bot_pass_max", 299),
        ("nap", 1),
        *((name, 0) for name in ("sweep", "heartbeat", "silence", "look_in", "expire", "outage")),
    ],
)
def test_a_wait_that_cannot_be_played_with_is_refused_by_name(settings, name, ms):
    settings.SLEEP_TIMING = {name: ms}
    with pytest.raises(ImproperlyConfigured, match=f"^SLEEP_TIMING .*{name}"):
        pace.check_settings()


def test_bots_and_results_need_not_wait_at_all(settings):
    settings.SLEEP_TIMING = {"bot_pass_min": 0, "bot_pass_max": 0, "result": 0, "drain": 0}
    pace.check_settings()
    assert pace.configured(pace.Pace).drain == 0


def test_a_data_folder_that_cannot_be_made_is_one_line(refusal, tmp_path):
    (tmp_path / "file").touch()
    assert "SLEEP_DATA_DIR" in refusal("migrate", SLEEP_DATA_DIR=tmp_path / "file")


def test_servers_that_start_together_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (key,) = set(pool.map(data_folder.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert stat.S_IMODE((tmp_path / data_folder.SECRET_KEY).stat().st_mode) == 0o600


def test_each_site_has_a_key_of_its_own(tmp_path_factory):
    first, second = (data_folder.secret_key(tmp_path_factory.mktemp("data")) for _ in range(2))
    assert first != second


def test_the_deployment_checks_are_clean_behind_https(tmp_path):
    settings = {"SLEEP_DATA_DIR": tmp_path, "SLEEP_PUBLIC_URL": "https://sleep.example"}
    assert "no issues" in manage("check", "--deploy", "--fail-level=WARNING", **settings)


def test_one_variable_sets_up_mail(tmp_path):
    names = ["EMAIL_HOST", "EMAIL_PORT", "EMAIL_HOST_USER", "EMAIL_USE_TLS", "DEFAULT_FROM_EMAIL"]
    printed = manage(
        "shell",
        "-v0",
        "-c",
        f"from django.conf import settings; print(*(getattr(settings, name) for name in {names}))",
        SLEEP_DATA_DIR=tmp_path,
        SLEEP_PUBLIC_URL="https://sleep.example",
        EMAIL_URL="smtp+tls://ada%40example.org:secret@mail.example",
    )
    assert printed == "mail.example 587 ada@example.org True sleep@sleep.example\n"


def logged(message, **attributes):
    record = {"name": "games", "levelname": "INFO", "msg": message, "created": 0, **attributes}
    return OneLineFormatter().format(logging.makeLogRecord(record))


def test_what_a_visitor_typed_cannot_add_a_line_to_the_log():
    assert logged("Zoë\nERROR\x1b[2J") == r"1970-01-01T00:00:00Z INFO games Zoë\nERROR\x1b[2J"


def test_only_a_fault_of_ours_is_logged_with_its_exception():
    exception = (ValueError, ValueError("details"), None)
    assert "details" in logged("Broken", exc_info=exception)
    assert "details" not in logged("Bad request", exc_info=exception, status_code=400)


def test_the_channel_layer_logs_its_faults_but_not_each_second_of_an_outage(caplog):
    layer = logging.getLogger("channels_redis.pubsub")
    layer.error("away", exc_info=ConnectionRefusedError())
    layer.error("broken", exc_info=ValueError())
    assert caplog.messages == ["broken"]
