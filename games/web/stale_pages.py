"""Pages that outlive the login that they were drawn for, as they do on a shared computer."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRefresh
from django_htmx.middleware import HtmxDetails

from accounts.models import Player
from accounts.refusals import Declined

READER_CHANGED = _("This page was out of date: somebody logged in or out. Please try again.")


class StalePagesMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Back must not show the last person's page to the next one."""
        depends_on_reader = request.session.accessed or "Authorization" in request.headers
        if depends_on_reader and "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """Htmx shows no error page, so the button would seem to do nothing."""
        is_a_press = request.method == "POST" and HtmxDetails(request)
        if not (is_a_press and isinstance(error, PermissionDenied | Http404)):
            return None
        status = 404 if isinstance(error, Http404) else 403
        return redraw(request, str(error) or READER_CHANGED, status)


def reader_of(request: HttpRequest) -> Player:
    """For a button that only somebody who is logged in is shown. Their session may have ended."""
    if not isinstance(request.user, Player):
        raise Declined(403, "logged_out", READER_CHANGED)
    return request.user


def was_drawn_for_another(request: HttpRequest) -> bool:
    """For a page that names its reader in `hx-headers`."""
    drawn_for = request.headers.get("Sleep-Reader")
    return drawn_for is not None and drawn_for != str(request.user.pk)


def redraw(request: HttpRequest, why: object = READER_CHANGED, status: int = 200) -> HttpResponse:
    """Have htmx load the whole page again, with the reason at its top."""
    messages.error(request, str(why))
    response = HttpResponseClientRefresh()
    response.status_code = status
    return response
