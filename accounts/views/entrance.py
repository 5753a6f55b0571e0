"""Signing up and logging in."""

from typing import Any

from allauth.account import views as allauth_views
from allauth.account.mixins import RedirectAuthenticatedUserMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse

from accounts.forms.entrance import LoginForm, SignupForm
from accounts.limits import RateLimited
from accounts.views.access import has_account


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
