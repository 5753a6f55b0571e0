"""Reset links through a real SMTP server, from EMAIL_URL as an operator types it."""

import contextlib
import email.policy
import ssl
import subprocess
import threading

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.urls import reverse

from accounts import mail
from accounts.models import Player
from config import environment
from config.server import startup
from harness.processes import PATIENCE, free_port, require

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")

USER, PASSWORD = "ada@oak.example", "pässwörd [50%]"


class Mailbox:
    def __init__(self, password):
        self.login = (USER.encode(), password.encode())
        self.letters = []

    def authenticate(self, server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == self.login, handled=False)

    async def handle_DATA(self, server, session, envelope):
        self.letters.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smtp")
    arguments = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mail "
        "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
    )
    openssl = require("openssl", install="OpenSSL")
    subprocess.run([openssl, *arguments.split()], cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem", folder / "key.pem"


@pytest.fixture
def smtp(certificate, settings, monkeypatch):
    """Start a mail server that wants `password`, and point the site at it with `typed`."""
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(*certificate)
    ways = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtp+ssl": {"ssl_context": tls, "auth_require_tls": False},
    }
    with contextlib.ExitStack() as cleanup:

        def start(scheme, password=PASSWORD, typed=None, without=()):
            mailbox, port = Mailbox(password), free_port()
            server = Controller(
                mailbox,
                "127.0.0.1",
                port,
                ready_timeout=PATIENCE,
                authenticator=mailbox.authenticate,
                auth_required=True,
                auth_exclude_mechanism=without,
                **ways[scheme],
            )
            server.start()
            cleanup.callback(server.stop)
            url = f"{scheme}://{USER}:{typed or password}@127.0.0.1:{port}/"
            monkeypatch.setenv("EMAIL_URL", url)
            for name, value in environment.mail("EMAIL_URL").items():
                setattr(settings, name, value)
            settings.SLEEP_SENDS_MAIL = True
            settings.SLEEP_PUBLIC_URL = "http://sleep.example"
            return mailbox

        yield start


def ask_for_link(client):
    Player.objects.create_user("Zoë", email="zoe@home.example", password="a quiet pillow")
    return client.post(reverse("account_reset_password"), {"email": "zoe@home.example"})


def complaints(caplog):
    return [record.message for record in caplog.records if record.name == mail.logger.name]


@pytest.mark.django_db
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
@pytest.mark.parametrize(
    ("password", "without"), [("plain", []), (PASSWORD, ["LOGIN"]), (PASSWORD, ["PLAIN"])]
)
def test_a_link_arrives(smtp, client, settings, monkeypatch, caplog, scheme, password, without):
    mailbox = smtp(scheme, password, without=without)
    monkeypatch.setenv("SLEEP_EMAIL_FROM", "Scuola Cantù <sleep@oak.example>")
    settings.DEFAULT_FROM_EMAIL = environment.sender("SLEEP_EMAIL_FROM", site="")
    mail.warn_if_unusable()
    assert not complaints(caplog)

    assert ask_for_link(client).status_code == 302
    [letter] = mailbox.letters
    assert letter["From"] == "Scuola Cantù <sleep@oak.example>"
    assert "http://sleep.example/" in letter.get_content()


@pytest.mark.django_db
@pytest.mark.parametrize("typed", ["hunter2", "hünter2"])
def test_a_wrong_password_is_logged_and_not_shown(smtp, client, caplog, typed):
    smtp("smtp+tls", typed=typed)
    mail.warn_if_unusable()
    [line] = complaints(caplog)
    assert line.startswith("EMAIL_URL does not work")
    assert "535" in line
    assert "nter2" not in line
    assert "cannot send e-mail" in ask_for_link(client).text


@pytest.mark.parametrize("scheme", ["smtp+tls", "smtp+ssl"])
def test_a_server_with_an_unknown_certificate_gets_no_password(smtp, monkeypatch, caplog, scheme):
    smtp(scheme)
    monkeypatch.delenv("SSL_CERT_FILE")
    mail.warn_if_unusable()
    [line] = complaints(caplog)
    assert "certificate" in line


def test_a_login_that_is_missing_is_logged(smtp, settings, caplog):
    smtp("smtp+tls")
    settings.EMAIL_HOST_PASSWORD = ""
    mail.warn_if_unusable()
    [line] = complaints(caplog)
    assert "Authentication required" in line


def test_mail_without_a_public_address_is_said_to_be_unused(settings, caplog):
    settings.SLEEP_SENDS_MAIL = True
    mail.warn_if_unusable()
    assert "SLEEP_PUBLIC_URL" in caplog.text


def test_every_server_tries_the_mail_when_it_starts(monkeypatch):
    tried = threading.Event()
    monkeypatch.setattr(mail, "warn_if_unusable", tried.set)
    monkeypatch.setattr(startup.assets, "build", lambda: None)
    monkeypatch.setattr(startup, "claim_embedded_site", lambda: None)
    startup.prepare()
    assert tried.wait(PATIENCE)
