"""Sleep shares a host with other Django sites, and still knows a guest by the cookie of 1.0.0."""

import re

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from accounts.guests import create_guest
from accounts.models import Player
from games.live.arrivals import Arrival, look_up
from games.live.identity import socket_credentials
from tests.accounts.support import PASSWORD

pytestmark = pytest.mark.django_db

SESSION, CSRF = settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME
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
    browser = Browser(sessionid=session_of("Ada"))
    assert browser.name == "Ada"
    assert browser.cookies[SESSION]["httponly"]
    assert browser.cookies[SESSION]["max-age"] == settings.SESSION_COOKIE_AGE
    token = browser.token()

    browser.cookies.load(NEIGHBOURS)
    assert browser.name == "Ada"
    assert browser.submit(reverse("set_language"), token, language="it").status_code == 302


@pytest.mark.parametrize(
    "theirs",
    [NEIGHBOURS, {"csrftoken": "N" * 32}, {"csrftoken": "N" * 64}, {"sessionid": "a:b"}],
    ids=["logged-in", "anonymous", "masked", "odd"],
)
def test_another_sites_cookies_are_never_written(theirs):
    browser = Browser(**theirs, django_language="en")
    browser.sign_up("Ada")
    browser.log_out()
    browser.sign_up("Bo")
    browser.submit(reverse("set_language"), language="it")
    assert browser.name == "Bo"
    assert {SESSION, CSRF, "sleep_language", "sleep_messages"} <= browser.written
    assert all(name.startswith("sleep_") for name in browser.written)


def test_an_old_cookie_that_the_database_would_choke_on_is_ignored(client):
    response = client.get("/", headers={"Cookie": r'sessionid="a:b\000"'})
    assert response.wsgi_request.COOKIES["sessionid"] == "a:b\0"
    assert (response.status_code, response.context["user"].is_authenticated) == (200, False)


def test_a_login_ends_the_secret_that_went_before_it():
    browser = Browser()
    before = browser.token()
    browser.sign_up("Ada")
    assert browser.submit("/logout/", before).status_code == 403


@pytest.mark.parametrize("own", [None, "same"])
def test_logging_out_leaves_no_session_to_fall_back_to(own):
    jar = {"sessionid": session_of("Ada")}
    if own:
        jar[SESSION] = jar["sessionid"]
    browser = Browser(**jar)
    assert browser.name == "Ada"
    browser.log_out()
    assert SESSION not in browser.jar
    assert Browser(**jar).name is None
    assert not Session.objects.exists()


def test_a_background_refresh_writes_no_inherited_cookie():
    browser = Browser(sessionid=session_of("Ada"))
    refresh = browser.get(reverse("table_lists"), headers={"HX-Request": "true"})
    assert refresh.wsgi_request.user.name == "Ada"
    assert SESSION not in browser.written


@pytest.mark.parametrize(
    ("own", "shared", "expected"),
    [("", "Ada", "Ada"), ("Bo", "Ada", "Bo"), ("Bo", "gone", "Bo")],
)
def test_a_socket_knows_whom_a_page_would(rf, own, shared, expected):
    keys = {"": "", "gone": "g" * 32, "Ada": session_of("Ada"), "Bo": session_of("Bo")}
    rf.cookies.load({SESSION: keys[own], "sessionid": keys[shared]})
    request = rf.get("/", headers={"Origin": "http://testserver", "Host": "testserver"})
    [known] = look_up([Arrival(socket_credentials(request))])
    assert Player.objects.get(pk=known.player).name == expected
    assert Browser(sessionid=keys[shared], **{SESSION: keys[own]}).name == expected
