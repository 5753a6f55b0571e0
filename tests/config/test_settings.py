"""Settings from the environment, the secret key and the log."""

import itertools
import logging
import stat
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured
from redis.connection import parse_url

from config import data_folder, environment
from config.logs import OneLineFormatter
from games.process import pace
from harness.processes import free_port
from harness.server import SLEEP_GAME, UVICORN, manage, run_command


def switch(name):
    return environment.switch(name, default=True)


def database_name(name):
    return environment.postgres(name)["NAME"]


def sender(name):
    return environment.sender(name, site="http://[::1]:8000")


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
        (environment.redis_url, "'redis://:a[b@cache'", "redis://:a%5Bb@cache"),
        (environment.redis_url, "unix:///run/a@b.sock", "unix:///run/a@b.sock"),
        (switch, '"Off"\r', False),
        (switch, "''", True),
        (environment.origin, "“https://sleep.example/”", "https://sleep.example"),
        (environment.text, '"Oak" or "Elm"', '"Oak" or "Elm"'),
        (environment.secret, '"key"\r', '"key"'),
        (environment.words, "old boot; leek\r\nkale,", ["old boot", "leek", "kale"]),
        (database_name, '"PostgreSQL://ada@db/sleep/"', "sleep"),
        (database_name, "postgres://ada:pw@db:5432/a@b", "a@b"),
        (database_name, "postgres://db:5432/sleep?user=a@b&sslrootcert=/a@b/ca", "sleep"),
        (database_name, "postgres://ada:pw@//run/postgresql/sleep", "sleep"),
        (database_name, "postgres:///sleep?pool=0&conn_max_age=60", "sleep"),
        (sender, "", "sleep@localhost"),
        (sender, '"Sleep <a@b.example>"', "Sleep <a@b.example>"),
        (sender, '"Oak, Elm" <a@b.example>', '"Oak, Elm" <a@b.example>'),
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
        (environment.mail, "smtp+tls://user:hunter2@host:465"),
        (environment.mail, "smtp+ssl://user:hunter2@host:587"),
        (environment.mail, "smtp+tls://user:hunter2@host?email_use_ssl=1"),
        (environment.mail, "smtp+tls://user:hunter2@mail..example"),
        (environment.mail, "smtp+tls:/user:hunter2@host"),
        (environment.postgres, "postgres:///user:hunter2@host/sleep"),
        (environment.postgres, "postgres://user:hunter2@db..example/sleep"),
        (environment.redis_url, "redis://:hunter2@.cache"),
        (environment.postgres, "sqlite:///sleep.sqlite3"),
        (environment.postgres, "postgres://user:hunter2@host/sleep?conn_max_age=600"),
        (environment.postgres, "postgres://user:hunter2@host/sleep?pool=true"),
        (environment.postgres, f"postgres://user:hunter2@host/{'s' * 64}"),
        (environment.origin, "https://straße.example"),
        (environment.lan_origin, "http://0.0.0.0:8000"),
        (environment.text, "Scuola Cant\udcf9"),
        (environment.secret, "hunter2\udcf9"),
        (sender, "Oak School"),
        (sender, "root"),
        (sender, "Oak School sleep@oak.example"),
        (sender, "Oak, Elm <sleep@oak.example>"),
        (sender, "Oak <sleep@oak.example"),
        (sender, "sleep@"),
        (sender, "zoë@oak.example"),
    ],
)
def test_a_bad_value_is_refused_by_name_without_showing_a_password(monkeypatch, read, value):
    monkeypatch.setenv("SETTING", value)
    with pytest.raises(ImproperlyConfigured, match=r"^SETTING must ") as refused:
        read("SETTING")
    assert "hunter2" not in str(refused.value)


LOGINS = [
    ("postgres", lambda name: environment.postgres(name)["PASSWORD"]),
    ("smtp+tls", lambda name: environment.mail(name)["EMAIL_HOST_PASSWORD"]),
    ("redis", lambda name: parse_url(environment.redis_url(name))["password"]),
]


@pytest.mark.parametrize(("scheme", "read"), LOGINS)
def test_a_password_arrives_whole(monkeypatch, scheme, read):
    as_typed = [
        "a[b",
        "]a[",
        "[ab]",
        "50%off",
        "a@b:c",
        "a b+c",
        "pässwörd℀",
        "a,;'",
    ]
    encoded = {quote(each, safe=""): each for each in (*as_typed, "a/b?c#d%41\n", "a%ab")}
    for typed, meant in ({each: each for each in as_typed} | encoded).items():
        monkeypatch.setenv("SETTING", f"{scheme}://ada:{typed}@[::1]:2000/0")
        assert read("SETTING") == meant


@pytest.mark.parametrize(("scheme", "read"), LOGINS)
def test_a_password_that_ends_the_host_early_is_pointed_to(monkeypatch, scheme, read):
    for start, mark in itertools.product(("", "ab", "12", "a@b"), "/?#"):
        monkeypatch.setenv("SETTING", f"{scheme}://ada:{start}{mark}hunter2@host/0")
        with pytest.raises(ImproperlyConfigured, match=r"^SETTING must .* a password") as refused:
            read("SETTING")
        assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("typed", ["\ufeffSOME_SETTING", "some_setting", "SOMESETTING "])
def test_a_name_that_is_nearly_right_is_not_passed_over(monkeypatch, typed):
    monkeypatch.setenv(typed, "hunter2")
    with pytest.raises(ImproperlyConfigured, match=r"^SOME_SETTING must be spelled") as refused:
        environment.text("SOME_SETTING")
    assert "hunter2" not in str(refused.value)
    monkeypatch.setenv("SOME_SETTING", "")
    assert environment.text("SOME_SETTING") == ""


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path.resolve()


@pytest.mark.parametrize("typed", ["~/my sïte", '"~/my sïte/"', "$HOME/my sïte", "'./my sïte'"])
def test_a_data_folder_is_read_as_a_shell_would(home, typed):
    assert data_folder.open_folder(typed) == home / "my sïte"
    assert data_folder.backup_folder(typed, home / "data") == home / "my sïte"


@pytest.mark.parametrize("typed", ["~no-such-user/a", "$NO_SUCH/a", "%NO_SUCH%", '"a', "file:///a"])
def test_no_data_folder_is_made_of_what_is_no_path(home, typed):
    with pytest.raises(ImproperlyConfigured, match=r"^SLEEP_DATA_DIR must "):
        data_folder.open_folder(typed)
    with pytest.raises(ImproperlyConfigured, match=r"^SLEEP_BACKUP_DIR must "):
        data_folder.backup_folder(typed, home)
    assert not list(home.iterdir())


@pytest.mark.parametrize("typed", ['"site"', "$HOME"])
def test_a_site_stays_where_the_first_release_put_it(home, typed):
    (home / typed).mkdir()
    (home / typed / data_folder.DATABASE).touch()
    assert data_folder.open_folder(typed) == home / typed


def test_a_key_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / data_folder.SECRET_KEY).write_text("key", encoding="utf-16")
    with pytest.raises(ImproperlyConfigured, match=r"^Cannot read .*secret-key"):
        data_folder.secret_key(tmp_path)


def test_an_empty_site_never_starts_quietly(start_server, new_data_dir):
    folder = new_data_dir()
    (folder / data_folder.DATABASE).unlink()
    result = run_command("--port", free_port(), program=UVICORN, SLEEP_DATA_DIR=folder)
    assert result.returncode
    assert "no site. Check SLEEP_DATA_DIR" in result.stderr
    said = start_server(SLEEP_DATA_DIR=folder).log_text()
    assert "new and empty" in said
    assert "createsuperuser` and log in at /admin/" in said


def test_a_site_that_was_there_is_not_called_new(site):
    assert "new and empty" not in site.log_text()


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
        *((name, 0) for name in ("sweep", "heartbeat", "silence", "upkeep", "expire", "outage")),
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


def test_a_database_that_refuses_is_one_line_from_migrate(refusal, postgres_server):
    line = refusal("migrate", DATABASE_URL=f"{postgres_server.url}?schema=public")
    assert "DATABASE_URL" in line
    assert "schema" in line


def test_a_percent_sign_in_a_refused_password_is_pointed_to(refusal, postgres_server):
    with postgres_server.connect() as connection:
        connection.execute("CREATE ROLE typist LOGIN PASSWORD 'a%41b'")
        rules = postgres_server.folder / "data" / "pg_hba.conf"
        rules.write_text(f"host all typist 127.0.0.1/32 scram-sha-256\n{rules.read_text()}")
        connection.execute("SELECT pg_reload_conf()")
    typed = postgres_server.url.replace("sleep@", "typist:a%41b@")
    line = refusal("migrate", DATABASE_URL=typed)
    assert "DATABASE_URL, in whose password a % is written %25" in line
    assert "a%41b" not in line
    psycopg.connect(typed.replace("%", "%25")).close()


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
