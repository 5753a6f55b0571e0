import re
import smtplib
from datetime import datetime, timedelta
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage
from django.core.management import CommandError, call_command
from django.test import Client

from accounts.models import Player
from accounts.passwords import reset_link
from tests.accounts.support import NEW_PASSWORD, PASSWORD, errors, log_in, who

pytestmark = pytest.mark.django_db

SITE = "https://sleep.example.org:8443"
NEW = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
DEAD_LINK = "This link no longer works"


@pytest.fixture
def mail_is_set_up(settings):
    settings.SLEEP_SENDS_MAIL = True
    settings.SLEEP_PUBLIC_URL = SITE


def resetlink(*words):
    out, err = StringIO(), StringIO()
    call_command("resetlink", *words, stdout=out, stderr=err)
    return out.getvalue().strip(), err.getvalue()


def choose_password(client, link, **fields):
    page = client.get(link, follow=True)
    return client.post(page.context["action_url"], NEW | fields)


def test_a_new_password_logs_out_other_devices_only(ada, client_of, credentials_changed):
    here, there = client_of(ada), client_of(ada)
    assert here.post("/account/password/", {"oldpassword": PASSWORD, **NEW}).url == "/account/"
    assert (who(here), who(there)) == (ada, None)
    assert who(here).check_password(NEW_PASSWORD)
    assert credentials_changed == [ada.pk]


def test_the_operators_link_sets_a_password_and_logs_in(
    client, ada, client_of, credentials_changed
):
    lost_phone = client_of(ada)
    link, advice = resetlink("ADA")
    assert "SLEEP_PUBLIC_URL" in advice
    assert choose_password(client, link).url == "/"
    assert who(client).check_password(NEW_PASSWORD)
    assert who(lost_phone) is None
    assert credentials_changed == [ada.pk]
    assert DEAD_LINK in Client().get(link).text


def test_the_operators_link_starts_with_the_public_url(settings):
    settings.SLEEP_PUBLIC_URL = SITE
    Player.objects.create_user("Ada Lovelace")
    link, advice = resetlink("Ada", "Lovelace")
    assert (link.startswith(f"{SITE}/reset/"), advice) == (True, "")


@pytest.mark.parametrize(
    ("name", "complaint"),
    [("Zed", "No account"), ("Bo", "No account"), ("Cy", "deactivated"), ("\udcff", "control")],
    ids=ascii,
)
def test_the_operator_is_told_why_there_is_no_link(guest, name, complaint):
    Player.objects.create_user("Cy", is_active=False)
    with pytest.raises(CommandError, match=complaint):
        resetlink(name)


def test_a_link_preview_does_not_use_the_link_up(client, ada):
    link = reset_link(ada)
    Client().get(link, follow=True)
    choose_password(client, link)
    assert who(client) == ada


def test_the_key_is_in_no_path_and_leaves_the_address_bar(client, ada):
    link = urlsplit(reset_link(ada))
    assert link.query.removeprefix("key=") not in link.path
    assert client.get(link.geturl()).url == link.path


def test_a_link_lasts_three_days(client, ada, monkeypatch):
    link = reset_link(ada)
    for hours, dead in [(71, False), (73, True)]:
        later = datetime.now() + timedelta(hours=hours)
        monkeypatch.setattr(PasswordResetTokenGenerator, "_now", lambda self, now=later: now)
        assert (DEAD_LINK in client.get(link, follow=True).text) == dead


@pytest.mark.both_databases
@pytest.mark.parametrize("query", ["", "?key=", "?key=a-b", "?key=%00", "?key=é-é"])
@pytest.mark.parametrize("player_part", [None, "0", "z" * 13, "z" * 50])
def test_a_damaged_link_changes_nothing(client, ada, player_part, query):
    path = (
        urlsplit(reset_link(ada)).path if player_part is None else f"/reset/{player_part}/password/"
    )
    assert DEAD_LINK in client.post(path + query, NEW).text
    assert Player.objects.get().check_password(PASSWORD)


def test_a_guest_who_resets_their_password_keeps_their_matches(ada, guest, client_of, successions):
    client = client_of(guest)
    client.get(reset_link(ada), follow=True)
    assert who(client) == guest
    choose_password(client, reset_link(ada), guest=guest.pk)
    assert who(client) == ada
    assert successions == [(guest.pk, ada.pk, "Ada")]


def test_a_reset_on_somebody_elses_device_logs_them_out(ada, client_of, credentials_changed):
    cy = Player.objects.create_user("Cy")
    client = client_of(cy)
    choose_password(client, reset_link(ada))
    assert who(client) == ada
    assert credentials_changed == [ada.pk, cy.pk]
    assert Player.objects.count() == 2


def test_a_deactivated_account_cannot_come_back_by_a_link(client, ada):
    link = reset_link(ada)
    Player.objects.update(is_active=False)
    assert DEAD_LINK in client.get(link, follow=True).text


@pytest.mark.parametrize(("sends_mail", "public_url"), [(False, SITE), (True, "")])
def test_without_mail_or_a_public_url_the_page_says_to_ask_the_operator(
    client, ada, settings, mailoutbox, sends_mail, public_url
):
    settings.SLEEP_SENDS_MAIL, settings.SLEEP_PUBLIC_URL = sends_mail, public_url
    for response in (client.get("/reset/"), client.post("/reset/", {"email": ada.email})):
        assert "Tell whoever runs it your name" in response.text
    assert mailoutbox == []


@pytest.mark.usefixtures("mail_is_set_up")
class TestByMail:
    def test_the_link_names_this_site_whatever_the_host_header(self, client, ada, mailoutbox):
        client.post("/reset/", {"email": "ADA@example.org"}, headers={"host": "forged.test"})
        [mail] = mailoutbox
        assert mail.to == [ada.email]
        assert "forged" not in mail.subject + mail.body
        choose_password(client, re.search(rf"{SITE}(\S+)", mail.body)[1])
        client.logout()
        log_in(client, "Ada", NEW_PASSWORD)
        assert who(client) == ada

    def test_a_family_gets_one_mail_with_a_link_for_each(self, client, ada, mailoutbox):
        byron = Player.objects.create_user("<Byron>", email=ada.email)
        client.post("/reset/", {"email": ada.email})
        [mail] = mailoutbox
        for player in (ada, byron):
            assert f"\n{player.name}\n{SITE}{urlsplit(reset_link(player)).path}?" in mail.body

    def test_an_unknown_address_gets_the_same_page_and_no_mail(self, client, mailoutbox):
        assert client.post("/reset/", {"email": "nobody@example.org"}).url == "/reset/sent/"
        assert mailoutbox == []

    def test_a_former_address_is_no_key_to_the_account(self, client, ada, client_of, mailoutbox):
        owner = client_of(ada)
        link = reset_link(Player.objects.get())
        owner.post("/account/email/", {"email": "new@example.org", "password": PASSWORD})
        client.post("/reset/", {"email": "ada@example.org"})
        assert mailoutbox == []
        assert DEAD_LINK in client.get(link).text

    def test_a_mailbox_gets_five_links_an_hour(self, client, ada, mailoutbox):
        responses = [client.post("/reset/", {"email": ada.email}) for _ in range(6)]
        assert len(mailoutbox) == 5
        assert "5 links an hour" in errors(responses[-1])

    def test_a_mail_server_that_is_down_is_one_line_in_the_log(
        self, client, ada, monkeypatch, caplog
    ):
        def fail(message):
            raise smtplib.SMTPServerDisconnected("gone")

        monkeypatch.setattr(EmailMessage, "send", fail)
        assert "cannot send e-mail" in errors(client.post("/reset/", {"email": ada.email}))
        assert caplog.messages == [
            "A password reset could not be mailed: SMTPServerDisconnected('gone')"
        ]


def test_an_account_without_a_password_is_led_to_a_reset(client_of):
    staff = client_of(Player.objects.create_superuser("Operator"))
    assert staff.get("/account/password/", follow=True).redirect_chain[-1] == ("/reset/", 302)
