import contextlib

import pytest
import redis
from django.core.exceptions import ValidationError

from accounts import passwords
from accounts.forms.entrance import NEW_ACCOUNTS
from accounts.limits import Limit, RateLimited
from accounts.models import Player
from tests.accounts.support import NEW_PASSWORD, PASSWORD, errors, log_in, sign_up, who

TWICE = Limit("twice", count=2, seconds=60, message="Only twice a minute.")


def use_up(limit, address):
    for _ in range(limit.count):
        limit.spend(address)


@pytest.fixture
def redis_cache(settings, redis_server):
    backend = "django.core.cache.backends.redis.RedisCache"
    ordinary = settings.CACHES
    settings.CACHES = {"default": {"BACKEND": backend, "LOCATION": redis_server.url}}
    yield redis_server
    settings.CACHES = ordinary


def test_a_limit_lasts_no_longer_when_the_clock_is_set_back(clock):
    use_up(TWICE, "192.0.2.1")
    clock.now -= 3600
    TWICE.check("192.0.2.1")
    use_up(TWICE, "192.0.2.1")
    with pytest.raises(RateLimited) as refusal:
        TWICE.spend("192.0.2.1")
    assert refusal.value.retry_after == 60


def test_a_limit_names_itself_and_says_how_long_is_left(clock):
    use_up(TWICE, "192.0.2.1")
    clock.now += 45
    for attempt in (TWICE.spend, TWICE.check):
        with pytest.raises(RateLimited) as refusal:
            attempt("192.0.2.1")
        assert (refusal.value.message, refusal.value.retry_after) == ("Only twice a minute.", 15)
    clock.now += 16
    use_up(TWICE, "192.0.2.1")


def test_checks_refunds_and_refusals_do_not_count():
    TWICE.check("192.0.2.1")
    use_up(TWICE, "192.0.2.1")
    with pytest.raises(RateLimited):
        TWICE.spend("192.0.2.1")
    TWICE.refund("192.0.2.1")
    TWICE.spend("192.0.2.1")
    with pytest.raises(RateLimited):
        TWICE.check("192.0.2.1")


@pytest.mark.parametrize(
    ("address", "same", "other"),
    [
        ("2001:db8::1", "2001:db8::ffff:2", "2001:db8:0:1::1"),
        ("::ffff:192.0.2.1", "192.0.2.1", "::ffff:192.0.2.2"),
    ],
)
def test_one_network_is_one_address(address, same, other):
    use_up(TWICE, address)
    TWICE.spend(other)
    with pytest.raises(RateLimited):
        TWICE.spend(same)


def test_with_redis_the_count_is_kept_there_and_expires(redis_cache):
    use_up(TWICE, "192.0.2.1")
    with pytest.raises(RateLimited):
        TWICE.spend("192.0.2.1")
    store = redis_cache.client()
    assert [0 < store.ttl(key) <= 60 for key in store.scan_iter()] == [True, True]
    store.flushall()
    TWICE.spend("192.0.2.1")


def test_login_answers_503_while_redis_is_down(client, ada, redis_cache, caplog):
    redis_cache.stop()
    with pytest.raises(redis.ConnectionError):
        TWICE.spend("192.0.2.1")
    assert log_in(client, "Ada").status_code == 503
    assert sign_up(client, "Cy").status_code == 503
    assert "Traceback" not in caplog.text
    redis_cache.start()
    log_in(client, "Ada")
    assert who(client) == ada


def test_ten_wrong_passwords_close_a_name_for_ten_minutes(client, ada, clock):
    for number in range(10):
        spelling = ("Ada", "ADA", "ａｄａ")[number % 3]
        response = log_in(client, spelling, "wrong", headers={"host": f"site{number}.test"})
        assert "do not match" in errors(response)
    assert "limit of 10 wrong passwords" in errors(log_in(client, "Ada"))
    clock.now += 601
    log_in(client, "Ada")
    assert who(client) == ada


def test_a_guesser_locks_out_neither_classmates_nor_the_owner_at_home(client, ada):
    Player.objects.create_user("Cy", PASSWORD)
    for _ in range(250):
        with contextlib.suppress(ValidationError):
            passwords.Guess("Ada", "192.0.2.1").spend()
    assert log_in(client, "Cy", address="192.0.2.1").status_code == 302
    client.logout()
    assert log_in(client, "Ada", address="192.0.2.2").status_code == 302


def test_right_passwords_are_not_counted(client, ada):
    for _ in range(12):
        assert log_in(client, "Ada").status_code == 302
        client.logout()


def test_an_address_gets_200_wrong_passwords_over_all_names(client, ada):
    for number in range(199):
        passwords.Guess(f"Pupil {number}", "127.0.0.1").spend()
    assert "do not match" in errors(log_in(client, "Ada", "wrong"))
    assert "limit of 200 wrong passwords" in errors(log_in(client, "Ada"))


def test_a_name_gets_100_wrong_passwords_over_all_addresses(client, ada):
    for number in range(99):
        passwords.Guess("Ada", f"192.0.2.{number}").spend()
    assert "do not match" in errors(log_in(client, "Ada", "wrong"))
    assert "limit of 100 wrong passwords" in errors(log_in(client, "Ada"))


@pytest.mark.parametrize("page", ["/account/password/", "/account/email/", "/account/delete/"])
def test_pages_that_ask_for_the_password_share_the_limit(ada, client_of, page):
    client = client_of(ada)

    def submit(password):
        new = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        return client.post(page, {"password": password, "oldpassword": password, **new})

    for _ in range(10):
        assert "not your password" in errors(submit("wrong"))
    assert "limit of 10 wrong passwords" in errors(submit(PASSWORD))


def test_a_new_name_brings_no_new_guesses(ada, client_of):
    client = client_of(ada)
    for _ in range(10):
        client.post("/account/email/", {"password": "wrong"})
    client.post("/account/name/", {"name": "Lady Ada"})
    assert who(client).name == "Lady Ada"
    assert "limit of 10 wrong" in errors(client.post("/account/email/", {"password": PASSWORD}))


def test_a_name_without_an_account_closes_too_but_not_to_whoever_then_takes_it(client, db):
    for _ in range(10):
        log_in(client, "Cy")
    assert "limit of 10 wrong passwords" in errors(log_in(client, "Cy"))
    sign_up(client, "Cy")
    client.logout()
    log_in(client, "Cy")
    assert who(client).name == "Cy"


def test_a_sign_up_that_fails_is_not_counted(client, ada, monkeypatch):
    monkeypatch.setattr(Player, "check_name_is_free", lambda player, name: None)
    use_up(NEW_ACCOUNTS, "127.0.0.1")
    NEW_ACCOUNTS.refund("127.0.0.1")
    assert "That name is taken" in errors(sign_up(client, "Ada"))
    assert sign_up(client, "Cy").status_code == 302


def test_sign_ups_are_limited(client, db):
    use_up(NEW_ACCOUNTS, "127.0.0.1")
    assert "200 sign-ups an hour" in errors(sign_up(client, "Ada"))
    assert not Player.objects.exists()


def test_limits_can_be_lifted(client, ada, settings):
    use_up(TWICE, "192.0.2.1")
    settings.SLEEP_RATE_LIMITS = False
    TWICE.check("192.0.2.1")
    TWICE.spend("192.0.2.1")
    for _ in range(11):
        log_in(client, "Ada", "wrong")
    log_in(client, "Ada")
    assert who(client) == ada
