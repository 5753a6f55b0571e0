"""Sending mail by SMTP, and finding out early whether that works."""

import logging
import smtplib
from base64 import b64encode
from typing import cast

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends import smtp
from django.core.mail.message import sanitize_address

logger = logging.getLogger(__name__)

OK, GO_ON, ACCEPTED = 250, 334, 235


class _Client(smtplib.SMTP):
    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        """smtplib sends only ASCII, where RFC 4616 has UTF-8."""
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            method, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            method, answers = "LOGIN", [user, password]
        code, reply = self.docmd("AUTH", method)
        for answer in answers:
            if code == GO_ON:
                code, reply = self.docmd(b64encode(answer.encode()).decode())
        if code != ACCEPTED:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _TlsClient(_Client, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _TlsClient if self.use_ssl else _Client

    def rehearse(self) -> None:
        """Log in and name the sender, but send nothing."""
        sender = sanitize_address(settings.DEFAULT_FROM_EMAIL, "utf-8")
        with self:
            client = cast("smtplib.SMTP", self.connection)
            client.ehlo_or_helo_if_needed()
            code, reply = client.mail(sender)
            if code != OK:
                raise smtplib.SMTPSenderRefused(code, reply, sender)


def is_set_up() -> bool:
    """Without a public URL, whoever asks could choose the host that a mailed link names."""
    return bool(settings.SLEEP_SENDS_MAIL and settings.SLEEP_PUBLIC_URL)


def warn_if_unusable() -> None:
    """It only warns: a mail server's trouble must stop no match."""
    if not settings.SLEEP_SENDS_MAIL:
        return
    if not settings.SLEEP_PUBLIC_URL:
        logger.warning("EMAIL_URL is not used until SLEEP_PUBLIC_URL is set too")
    elif isinstance(backend := get_connection(), Backend):
        try:
            backend.rehearse()
        except OSError as error:  # smtplib's errors are among these.
            logger.error("EMAIL_URL does not work, or SLEEP_EMAIL_FROM is refused: %r", error)
