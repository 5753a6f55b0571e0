"""Seeing one's key, and typing it in another browser."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts import keys
from accounts.forms.entrance import KeyForm
from accounts.limits import RateLimited
from accounts.views.access import PlayerRequest, next_path, page_with_form, player_required, posted


@player_required
@page_with_form
def show_key(request: PlayerRequest) -> HttpResponse:
    """Only a press shows it, so no link, restored tab or history entry can."""
    if not request.user.is_guest:
        messages.info(request, _("With an account you need no key: log in on any device."))
        return redirect("account")
    key = keys.show(request, request.user) if request.method == "POST" else None
    return render(request, "accounts/key.html", {"key": key, "back": next_path(request)})


@never_cache
@page_with_form
@sensitive_post_parameters("key")
def use_key(request: HttpRequest) -> HttpResponse:
    form = KeyForm(posted(request))
    back = next_path(request)
    if form.is_valid():
        try:
            guest = keys.use(request, form.cleaned_data["key"])
        except ValidationError as wrong:
            form.add_error("key", wrong)
        except RateLimited as refusal:
            form.add_error("key", refusal.message)
        else:
            welcome = _("Welcome back, %(name)s! That key is used up. “Your key” has a new one.")
            messages.success(request, welcome % {"name": guest.name})
            return redirect(back)
    return render(request, "accounts/use_key.html", {"form": form, "back": back})
