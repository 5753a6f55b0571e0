"""Signing up, logging in, and leaving a browser to somebody else."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.mixins import RedirectAuthenticatedUserMixin
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import players
from accounts.forms.entrance import LoginForm, SignupForm
from accounts.guests import is_named_guest
from accounts.limits import RateLimited
from accounts.views.access import has_account, next_path
from accounts.views.passwords import forget_destination


class OpenToGuestsMixin(RedirectAuthenticatedUserMixin):  # type: ignore[misc]
    """Sends on those who have an account. allauth would send on guests too."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if has_account(request):
            return redirect(self.get_authenticated_redirect_url())
        return super().dispatch(request, *args, **kwargs)


class LoginView(OpenToGuestsMixin, allauth_views.LoginView):  # type: ignore[misc]
    form_class = LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        reset_url = self.passthrough_next_url(reverse("account_reset_password"))
        return {**super().get_context_data(**kwargs), "reset_url": reset_url}


class SignupView(OpenToGuestsMixin, allauth_views.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def get_initial(self) -> dict[str, str]:
        """A guest is offered the name they have been playing under."""
        return {"username": getattr(self.request.user, "name", "")}

    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as taken:
            form.add_error("username", taken)
        except RateLimited as refusal:
            form.add_error(None, refusal.message)
        return self.form_invalid(form)


class LogoutView(allauth_views.LogoutView):  # type: ignore[misc]
    """A guest may take their name with them. The browser keeps nothing for the next person."""

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        player, erase = self.request.user, self.request.POST.get("erase")
        if player.is_authenticated and is_named_guest(player, erase):
            players.delete(player)
            messages.success(self.request, _("Your name has been removed."))
        elif erase:
            messages.error(self.request, _("That guest is not here now. No name was removed."))
            return redirect("account_logout")
        response: HttpResponse = super().post(*args, **kwargs)
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        forget_destination(response)
        return response


@require_safe
@never_cache
def not_you(request: HttpRequest) -> HttpResponse:
    """Asks before logging out, since a slip would part a guest from all that they have."""
    if not request.user.is_authenticated:
        return redirect(next_path(request))
    return render(request, "accounts/not_you.html", {"back": next_path(request)})
