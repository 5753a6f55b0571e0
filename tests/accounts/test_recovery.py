"""What a new password does to lockouts, to tokens and to where the player was going."""

import re
import smtplib
from html import unescape
from urllib.parse import urlencode

import pytest
from django.core.mail import EmailMessage
from django.test import Client

from accounts import passwords, signals, tokens
from accounts.models import Player
from accounts.views.passwords import NEXT_COOKIE, RESETS_FROM_ADDRESS
from tests.accounts.support import NEW_PASSWORD, PASSWORD, errors, log_in, who
from tests.accounts.test_passwords import DEAD_LINK, NEW, SITE, resetlink

pytestmark = pytest.mark.django_db

WANTED = "/history/?opponent=Zo%C3%AB&page=2"
ELSEWHERE = ["https://other.invalid/", "//other.invalid/", "/\\other.invalid", "javascript:0", "x"]


@pytest.fixture(autouse=True)
def _mail_is_set_up(settings):
    settings.SLEEP_SENDS_MAIL, settings.SLEEP_PUBLIC_URL = True, SITE


def link_in(mail):
    return re.search(rf"{SITE}(\S+)", mail.body)[1]


def href(page, text):
    return unescape(re.search(rf'href="([^"]*)">{re.escape(text)}<', page.text)[1])


def submit(client, link, **fields):
    """Choose a password as a browser would, with the form's hidden `next`."""
    page = client.get(link, follow=True)
    hidden = {
        "next": [unescape(each) for each in re.findall('"next" value="(.*?)"', form_of(page))]
    }
    return client.post(page.context["action_url"], NEW | hidden | fields)


def form_of(page):
    return re.search(r'<form class="panel".*?</form>', page.text, re.DOTALL)[0]


@pytest.fixture(params=["mail", "operator"])
def get_link(request, mailoutbox):
    def by_mail():
        Client().post("/reset/", {"email": "ada@example.org"})
        return link_in(mailoutbox[-1])

    return by_mail if request.param == "mail" else lambda: resetlink("Ada")[0].removeprefix(SITE)


def test_a_reset_ends_the_lockout_at_every_address(client, ada, get_link):
    addresses = [f"192.0.2.{number}" for number in range(10)]
    for address in addresses * 10:
        passwords.Guess("Ada", address).spend()
    link = get_link()
    assert "limit of 10 wrong" in errors(log_in(client, "Ada", address=addresses[0]))
    assert "limit of 100 wrong" in errors(log_in(client, "Ada"))

    submit(client, link)
    for address in (addresses[0], "127.0.0.1"):
        assert log_in(Client(), "Ada", NEW_PASSWORD, address).status_code == 302


def test_a_reset_buys_an_address_no_guesses_at_other_names(client, ada, get_link):
    for number in range(200):
        passwords.Guess(f"Pupil {number}", "127.0.0.1").spend()
    submit(client, get_link())
    assert "limit of 200 wrong" in errors(log_in(Client(), "Pupil 1"))


def test_a_look_alike_that_an_old_server_let_in_can_still_set_a_password(client):
    Player.objects.create_user("Lisa")
    twin = Player.objects.create_user("Cy", PASSWORD)
    Player.objects.filter(pk=twin.pk).update(name="Lis\u0430", skeleton="lisa")
    submit(client, passwords.reset_link(twin))
    assert who(client).check_password(NEW_PASSWORD)


class TestTokens:
    @pytest.fixture
    def token_works(self, ada, listen):
        """Whether Ada's token worked, each time that sockets were told to check."""
        secret, others = tokens.issue(ada), tokens.issue(Player.objects.create_user("Cy"))
        yield listen(signals.credentials_changed, lambda player_id: bool(tokens.player_for(secret)))
        assert tokens.player_for(others)

    def assert_outcome(self, client, token_works, kept):
        notice = "Your tokens still work" if kept else "Your tokens have been revoked"
        assert notice in client.get("/account/").text
        assert token_works == [kept]
        assert who(client).check_password(NEW_PASSWORD)

    @pytest.mark.parametrize(("ticked", "kept"), [({}, True), ({"revoke_tokens": "on"}, False)])
    def test_a_change_keeps_them_unless_asked(self, ada, client_of, token_works, ticked, kept):
        client = client_of(ada)
        assert "Revoke my tokens too" in client.get("/account/password/").text
        client.post("/account/password/", {"oldpassword": PASSWORD, **NEW, **ticked})
        self.assert_outcome(client, token_works, kept)

    @pytest.mark.parametrize(("ticked", "kept"), [({}, False), ({"keep_tokens": "on"}, True)])
    def test_a_reset_revokes_them_unless_asked(self, client, get_link, token_works, ticked, kept):
        link = get_link()
        assert "Keep my tokens" in client.get(link, follow=True).text
        submit(client, link, **ticked)
        self.assert_outcome(client, token_works, kept)

    def test_a_refused_form_revokes_nothing(self, ada, client_of, token_works):
        client = client_of(ada)
        client.post("/account/password/", {"oldpassword": "wrong", "revoke_tokens": "on", **NEW})
        submit(client, passwords.reset_link(Player.objects.get(pk=ada.pk)), password2="a slip")
        assert ada.tokens.count() == 1

    def test_whoever_has_none_hears_nothing_of_them(self, client, ada):
        link = passwords.reset_link(ada)
        assert "tokens" not in client.get(link, follow=True).text
        submit(client, link)
        page = client.get("/account/password/").text
        assert ("password has been changed" in page, "tokens" in page) == (True, False)


class TestTheLimitsOnMail:
    def test_a_mail_that_could_not_be_sent_uses_up_neither(self, client, ada, mailoutbox):
        def fail(message):
            raise smtplib.SMTPServerDisconnected("gone")

        for _ in range(95):
            RESETS_FROM_ADDRESS.spend("127.0.0.1")
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(EmailMessage, "send", fail)
            for _ in range(6):
                assert "cannot send e-mail" in errors(client.post("/reset/", {"email": ada.email}))
        for _ in range(6):
            client.post("/reset/", {"email": ada.email})
        assert len(mailoutbox) == 5

    def test_one_mailboxs_refusals_do_not_use_up_the_networks(self, client, ada):
        for _ in range(94):
            RESETS_FROM_ADDRESS.spend("127.0.0.1")
        for _ in range(7):
            client.post("/reset/", {"email": ada.email})
        assert client.post("/reset/", {"email": "cy@example.org"}).url == "/reset/sent/"


class TestNext:
    def forgot(self, client, wanted=WANTED):
        return href(client.get("/login/", {"next": wanted}), "Forgot your password?")

    @pytest.mark.parametrize("wanted", [WANTED, "/" + "%" * 999], ids=len)
    def test_a_mailed_link_leads_on_to_it_on_any_device(self, client, ada, mailoutbox, wanted):
        sent = client.post(self.forgot(client, wanted), {"email": ada.email}, follow=True)
        assert "Check your e-mail" in sent.text
        assert href(sent, "Log in") == f"/login/?{urlencode({'next': wanted})}"
        assert submit(Client(), link_in(mailoutbox[0])).url == wanted

    def test_it_outlasts_a_wrong_password_and_a_slip(self, client, ada):
        refused = client.post("/login/", {"login": "Ada", "password": "wrong", "next": WANTED})
        assert href(refused, "Forgot your password?") == self.forgot(client)
        slipped = submit(client, passwords.reset_link(ada, WANTED), password2="a slip")
        assert f'"next" value="{WANTED}"' in unescape(form_of(slipped))

    def test_the_operators_link_leads_on_to_it_once_in_the_browser_that_asked(
        self, client, ada, settings
    ):
        settings.SLEEP_SENDS_MAIL = False
        client.get(self.forgot(client))
        assert submit(client, resetlink("Ada")[0]).url == WANTED
        assert submit(client, resetlink("Ada")[0]).url == "/"

    def test_a_dead_link_hands_it_on_to_the_next(self, client, ada, mailoutbox):
        page = client.get(passwords.reset_link(ada, WANTED) + "0")
        assert DEAD_LINK in page.text
        client.post(href(page, "Get a new link"), {"email": ada.email})
        assert submit(Client(), link_in(mailoutbox[0])).url == WANTED

    @pytest.mark.parametrize("wanted", ELSEWHERE)
    def test_it_is_never_anything_but_a_path_on_this_site(self, client, ada, mailoutbox, wanted):
        assert self.forgot(client, wanted) == "/reset/"
        assert client.post("/reset/", {"email": ada.email, "next": wanted}).url == "/reset/sent/"
        link = link_in(mailoutbox[0])
        assert "next" not in link
        client.cookies[NEXT_COOKIE] = wanted
        link += f"&{urlencode({'next': wanted})}"
        assert '"next"' not in form_of(client.get(link, follow=True))
        assert submit(client, link, next=wanted).url == "/"
