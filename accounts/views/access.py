"""Who may open a page and how, and where it leads back to."""

from collections.abc import Callable
from typing import TypeAlias

from allauth.account.adapter import get_adapter
from django.contrib.auth.decorators import login_required, user_passes_test
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player

View: TypeAlias = Callable[..., HttpResponse]

page_with_form = require_http_methods(["GET", "HEAD", "POST"])


class PlayerRequest(HttpRequest):
    """A request that has passed one of the decorators below."""

    user: Player


def has_account(request: HttpRequest) -> bool:
    return _is_account(request.user)


def _is_account(user: object) -> bool:
    return isinstance(user, Player) and not user.is_guest


def posted(request: HttpRequest) -> QueryDict | None:
    """What to give a form: what was sent, or `None` when its page is first opened."""
    return request.POST if request.method == "POST" else None


def next_path(request: HttpRequest, default: str = "/") -> str:
    """Where the visitor asked to be led afterwards, if that is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    return wanted if get_adapter().is_safe_url(wanted) else default


def player_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For guests too. Never cached, so that Back shows nothing to a shared device's next user."""
    return never_cache(login_required(view))


def account_required(view: View) -> View:
    return never_cache(user_passes_test(_is_account)(view))
