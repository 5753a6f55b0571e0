"""Sleep shares a host with other Django sites, and a browser with its own first release."""

import re

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client
from django.urls import reverse

from accounts import cookies
from accounts.guests import create_guest
from accounts.models import Player
from games.live.arrivals import Arrival, look_up
from games.live.identity import socket_credentials
from tests.accounts.support import PASSWORD

pytestmark = pytest.mark.django_db

SESSION, CSRF = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
SECRET = "S3cret00" * 4
NEIGHBOURS = {"sessionid": "n" * 32, "csrftoken": "N" * 32, "messages": "theirs"}


class Browser(Client):
    def __init__(self, **jar):
        super().__init__(enforce_csrf_checks=True)
        self.cookies.load(jar)
        self.written = set()

    def request(self, **request):
        response = super().request(**request)
        self.written |= set(response.cookies)
        for name in [name for name, each in self.cookies.items() if not each.value]:
            del self.cookies[name]
        return response

    @property
    def jar(self):
        return {name: each.value for name, each in self.cookies.items()}

    @property
    def name(self):
        return getattr(self.get("/privacy/").wsgi_request.user, "name", None)

    def token(self):
        return re.search(r'"csrfmiddlewaretoken" value="(\w+)"', self.get("/privacy/").text)[1]

    def submit(self, path, token=None, **fields):
        return self.post(path, {"csrfmiddlewaretoken": token or self.token(), **fields})

    def sign_up(self, name):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        assert self.submit("/signup/", **form).status_code == 302

    def log_out(self):
        assert self.submit("/logout/").status_code == 302


def session_of(name):
    client = Client()
    client.force_login(create_guest(name, "127.0.0.1"))
    return client.session.session_key


def test_a_guest_of_the_first_release_is_kept_when_another_site_takes_the_shared_names():
    browser = Browser(sessionid=session_of("Ada"), csrftoken=SECRET)
    assert browser.name == "Ada"
    assert browser.cookies[SESSION]["httponly"]
    assert browser.cookies[SESSION]["max-age"] == settings.SESSION_COOKIE_AGE
    token = browser.token()

    browser.cookies.load(NEIGHBOURS)
    assert browser.name == "Ada"
    assert browser.submit(reverse("set_language"), token, language="it").status_code == 302


@pytest.mark.parametrize(
    "theirs",
    [NEIGHBOURS, {"csrftoken": "N" * 32}, {"csrftoken": "N" * 64}, {"sessionid": "a:b\0"}],
    ids=["logged-in", "anonymous", "masked", "odd"],
)
def test_another_sites_cookies_are_never_written(theirs):
    browser = Browser(**theirs, django_language="en")
    browser.sign_up("Ada")
    browser.log_out()
    browser.sign_up("Bo")
    browser.submit(reverse("set_language"), language="it")
    assert browser.name == "Bo"
    assert not browser.written & {*theirs, "django_language", "messages"}
    assert {SESSION, CSRF, "sleep_language", "sleep_messages"} <= browser.written


def test_a_secret_that_another_site_has_taken_up_is_left_to_it():
    browser = Browser()
    browser.token()
    browser.cookies["csrftoken"] = taken_up = browser.jar[CSRF]
    browser.sign_up("Ada")
    assert browser.jar["csrftoken"] == taken_up


def test_a_name_is_not_taken_for_free_when_the_browser_may_have_withheld_it():
    browser = Browser()
    browser.get("/login/", headers={"Sec-Fetch-Site": "cross-site"})
    assert browser.post("/login/").status_code == 403
    assert browser.written == {CSRF}


def test_a_program_that_knows_only_the_shared_names_can_log_in_and_out():
    def ask(path, jar, **fields):
        program = Browser(**jar)
        response = program.submit(path, jar["csrftoken"], **fields)
        assert response.status_code == 302
        return {name: value for name, value in program.jar.items() if name in NEIGHBOURS}

    Player.objects.create_user("Ada", password=PASSWORD)
    jar = {"csrftoken": Client().get("/login/").cookies["csrftoken"].value}
    jar = ask("/login/", jar, login="Ada", password=PASSWORD)
    assert Browser(**jar).name == "Ada"
    assert "sessionid" not in ask("/logout/", jar)
    assert Browser(**jar).name is None


def test_a_login_ends_the_secret_that_went_before_it():
    browser = Browser()
    before = browser.token()
    browser.sign_up("Ada")
    assert browser.submit("/logout/", before).status_code == 403


def test_a_login_that_keeps_a_shared_secret_still_shows_in_the_cookie():
    browser = Browser(sessionid=session_of("Ada"), csrftoken=SECRET)
    browser.token()
    before = browser.jar[CSRF]
    browser.sign_up("Ada")
    after = browser.jar[CSRF]
    browser.token()
    assert before != after == browser.jar[CSRF]
    assert browser.submit("/logout/", after).status_code == 302


@pytest.mark.parametrize(
    ("token", "origin", "status"),
    [
        (SECRET, "http://testserver", 302),
        ("O" * 32, "http://testserver", 302),
        ("W" * 32, "http://testserver", 403),
        ("é" * 32, "http://testserver", 403),
        ("", "http://testserver", 403),
        (SECRET, "http://testserver:81", 403),
    ],
)
def test_a_form_may_have_the_secret_of_either_cookie_and_no_other(token, origin, status):
    browser = Browser(csrftoken=SECRET, **{CSRF: "O" * 32})
    form = {"csrfmiddlewaretoken": token, "language": "it"}
    response = browser.post(reverse("set_language"), form, headers={"Origin": origin})
    assert response.status_code == status


@pytest.mark.parametrize("own", [None, "same", "another"])
def test_logging_out_leaves_no_session_to_fall_back_to(own):
    jar = {"sessionid": session_of("Ada")}
    if own:
        jar[SESSION] = jar["sessionid"] if own == "same" else session_of("Bo")
    browser = Browser(**jar)
    assert browser.name == ("Bo" if own == "another" else "Ada")
    browser.log_out()
    assert not {SESSION, "sessionid"} & set(browser.jar)
    assert Browser(**jar).name is None
    assert not Session.objects.exists()


def test_a_background_refresh_writes_no_inherited_cookie():
    browser = Browser(sessionid=session_of("Ada"), csrftoken=SECRET)
    assert browser.get(reverse("table_lists")).wsgi_request.user.name == "Ada"
    assert not browser.written


def test_a_guest_is_still_known_when_the_database_misses_a_beat(monkeypatch):
    def away(*keys):
        raise OperationalError

    monkeypatch.setattr(cookies, "_live_sessions", away)
    assert Browser(sessionid=session_of("Ada")).name == "Ada"


@pytest.mark.parametrize(
    ("own", "shared", "expected"),
    [("", "Ada", "Ada"), ("gone", "Ada", "Ada"), ("Bo", "Ada", "Bo"), ("Bo", "gone", "Bo")],
)
def test_a_socket_knows_whom_a_page_would(rf, own, shared, expected):
    keys = {"": "", "gone": "g" * 32, "Ada": session_of("Ada"), "Bo": session_of("Bo")}
    rf.cookies.load({SESSION: keys[own], "sessionid": keys[shared]})
    request = rf.get("/", headers={"Origin": "http://testserver", "Host": "testserver"})
    [known] = look_up([Arrival(socket_credentials(request))])
    assert Player.objects.get(pk=known.player).name == expected
    assert Browser(sessionid=keys[shared], **{SESSION: keys[own]}).name == expected


def test_a_language_chosen_in_the_first_release_holds_until_another_is():
    browser = Browser(django_language="it")
    assert browser.get("/login/")["Content-Language"] == "it"
    browser.submit(reverse("set_language"), language="en")
    assert browser.get("/login/")["Content-Language"] == "en"
