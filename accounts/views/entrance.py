"""Signing up and logging in."""

from typing import Any

from allauth.account import views as allauth_views
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect

from accounts.entrance_forms import LoginForm, SignupForm
from accounts.limits import RateLimited
from accounts.models import Player


def has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and not request.user.is_guest


class LoginView(allauth_views.LoginView):  # type: ignore[misc]
    form_class = LoginForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if has_account(request):
            return redirect(self.get_authenticated_redirect_url())
        return super().dispatch(request, *args, **kwargs)


class SignupView(allauth_views.SignupView):  # type: ignore[misc]
    form_class = SignupForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if has_account(request):
            return redirect(self.get_authenticated_redirect_url())
        return super().dispatch(request, *args, **kwargs)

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
