"""Turns each reason for saying no into an answer: JSON, an error page, or a message on a page."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from accounts.limits import RateLimited
from accounts.refusals import Declined
from games.rules.refusals import Refusal, Refused
from games.wording import explain

REFUSALS = (Declined, Refused, ValidationError)
"""Our own, the rules', and Django's for bad input."""

FORBIDDEN = {Refusal.NOT_HOST, Refusal.NOT_SEATED, Refusal.REMOVED, Refusal.ACCOUNTS_ONLY}


def as_declined(refusal: Declined | Refused | ValidationError) -> Declined:
    if isinstance(refusal, Refused):
        status = 403 if refusal.refusal in FORBIDDEN else 409
        return Declined(status, refusal.refusal, explain(refusal.refusal))
    if isinstance(refusal, ValidationError):
        return Declined(400, "invalid", " ".join(refusal.messages))
    return refusal


def reason_to_show(refusal: Declined | Refused | ValidationError) -> str:
    """For a page that says it itself. A rate limit is raised again: it has a page of its own."""
    if isinstance(refusal, RateLimited):
        raise refusal
    return str(as_declined(refusal).message)


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """A refusal ends the block, and its reason goes at the top of the next page that is drawn."""
    try:
        yield
    except REFUSALS as refusal:
        messages.error(request, reason_to_show(refusal))


def answer(request: HttpRequest, declined: Declined) -> HttpResponse:
    """JSON under /api/. Elsewhere, the error page that is named after the status."""
    status, message = declined.status, str(declined.message)
    response: HttpResponse
    if request.path.startswith("/api/"):
        error = {"code": declined.code, "message": message}
        response = JsonResponse({"error": error}, status=status)
    else:
        # Without storage, the page must not ask who is reading it.
        reader = None if status == 503 else request
        page = render_to_string(f"{status}.html", {"message": message}, reader)
        response = HttpResponse(page, status=status)
    if declined.retry_after:
        response["Retry-After"] = str(declined.retry_after)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response
