"""Changing a password, and getting back in without one."""

import logging
from typing import Any

from allauth.account import views as allauth_views
from django.conf import settings
from django.http import HttpRequest
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from accounts.forms.passwords import ChangePasswordForm, NewPasswordForm, ResetByMailForm
from accounts.limits import Limit, RateLimited, address_of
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


@method_decorator(account_required, name="dispatch")
class ChangePasswordView(allauth_views.PasswordChangeView):  # type: ignore[misc]
    form_class = ChangePasswordForm

    def get_form_kwargs(self) -> dict[str, Any]:
        return {**super().get_form_kwargs(), "address": address_of(self.request)}


class ForgottenPasswordView(allauth_views.PasswordResetView):  # type: ignore[misc]
    form_class = ResetByMailForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        # Without a public URL, whoever asks could choose the host that the mailed link names.
        if not (settings.SLEEP_SENDS_MAIL and settings.SLEEP_PUBLIC_URL):
            return self.render_to_response(self.get_context_data(form=None))
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: ResetByMailForm) -> Any:
        try:
            RESETS_FROM_ADDRESS.spend(address_of(self.request))
            RESETS_TO_MAILBOX.spend(form.cleaned_data["email"])
            return super().form_valid(form)
        except RateLimited as refusal:
            form.add_error(None, refusal.message)
        except OSError as error:  # smtplib's errors are among these.
            logger.error("A password reset could not be mailed: %r", error)
            form.add_error(None, _("The site cannot send e-mail just now. Try again later."))
        return self.form_invalid(form)


@method_decorator(never_cache, name="dispatch")
class NewPasswordView(allauth_views.PasswordResetFromKeyView):  # type: ignore[misc]
    """Where a reset link leads. allauth moves the key to the session and redirects without it."""

    form_class = NewPasswordForm
    reset_url_key = KEY_PLACEHOLDER

    def dispatch(self, request: HttpRequest, uidb36: str, key: str) -> Any:
        return super().dispatch(request, uidb36, request.GET.get("key", key))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "player": self.reset_user}

    def logout(self) -> None:
        """Not on opening the link, as allauth would: a guest's matches would be lost."""
