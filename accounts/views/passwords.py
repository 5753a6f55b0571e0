"""Changing a password, and getting back in without one."""

import logging
from typing import Any
from urllib.parse import quote, unquote

from allauth.account import views as allauth_views
from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts import mail
from accounts.forms.passwords import ChangePasswordForm, NewPasswordForm, ResetByMailForm
from accounts.limits import Limit, RateLimited, address_of, spending
from accounts.passwords import KEY_PLACEHOLDER
from accounts.views.access import account_required

logger = logging.getLogger(__name__)

RESETS_FROM_ADDRESS = Limit(
    "resets-from-address",
    count=100,
    seconds=3600,
    message=_("Your network has reached the limit of 100 links an hour. Try again later."),
)
RESETS_TO_MAILBOX = Limit(
    "resets-to-mailbox",
    count=5,
    seconds=3600,
    message=_("This e-mail has reached the limit of 5 links an hour. Try again later."),
)

# The operator's link cannot know where the player was going, so their browser remembers.
NEXT_COOKIE = "sleep_after_reset"
NEXT_COOKIE_SECONDS = 3600


def forget_destination(response: HttpResponse) -> None:
    response.delete_cookie(NEXT_COOKIE, path=reverse("account_reset_password"))


class TellsOfTokensMixin:
    """Says what a new password did to the tokens of those who had any."""

    request: HttpRequest

    def form_valid(self, form: ChangePasswordForm | NewPasswordForm) -> Any:
        had_tokens = form.user.tokens.exists()
        response = super().form_valid(form)  # type: ignore[misc]
        if form.user.tokens.exists():
            notice = _("Your tokens still work. You can revoke them on your account page.")
            messages.info(self.request, notice)
        elif had_tokens:
            messages.info(self.request, _("Your tokens have been revoked."))
        return response


@method_decorator(account_required, name="dispatch")
class ChangePasswordView(TellsOfTokensMixin, allauth_views.PasswordChangeView):  # type: ignore[misc]
    form_class = ChangePasswordForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "address": address_of(self.request)}


class ForgottenPasswordView(allauth_views.PasswordResetView):  # type: ignore[misc]
    form_class = ResetByMailForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not mail.is_set_up():
            response = self.render_to_response(self.get_context_data(form=None))
        else:
            response = super().dispatch(request, *args, **kwargs)
        if next_path := self.get_next_url():
            response.set_cookie(
                NEXT_COOKIE,
                quote(next_path),
                NEXT_COOKIE_SECONDS,
                path=reverse("account_reset_password"),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    def get_success_url(self) -> Any:
        """allauth would go to `next` at once, with no word of the mail."""
        return self.passthrough_next_url(reverse("account_reset_password_done"))

    def form_valid(self, form: ResetByMailForm) -> Any:
        address, mailbox = address_of(self.request), form.cleaned_data["email"]
        try:
            with spending((RESETS_FROM_ADDRESS, address), (RESETS_TO_MAILBOX, mailbox)):
                return super().form_valid(form)
        except RateLimited as refusal:
            form.add_error(None, refusal.message)
        except OSError as error:  # smtplib's errors are among these.
            logger.error("A password reset could not be mailed: %r", error)
            form.add_error(None, _("The site cannot send e-mail just now. Try again later."))
        return self.form_invalid(form)


@method_decorator(never_cache, name="dispatch")
class NewPasswordView(TellsOfTokensMixin, allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    """Where a reset link leads. allauth moves the key to the session and redirects without it."""

    form_class = NewPasswordForm
    reset_url_key = KEY_PLACEHOLDER

    def dispatch(self, request: HttpRequest, uidb36: str, key: str) -> Any:
        return super().dispatch(request, uidb36, request.GET.get("key", key))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        remembered = unquote(self.request.COOKIES.get(NEXT_COOKIE, ""))
        next_path = self.get_next_url() or (get_adapter().is_safe_url(remembered) and remembered)
        return {**super().get_context_data(**kwargs), "player": self.reset_user, "next": next_path}

    def form_valid(self, form: NewPasswordForm) -> Any:
        response = super().form_valid(form)
        forget_destination(response)
        return response

    def logout(self) -> None:
        """Not on opening the link, as allauth would: the guest has yet to be asked about."""
