"""How a route of the HTTP API is declared. `games.api.openapi` makes its document from that."""

import codecs
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, TypeVar

import msgspec
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from accounts import tokens
from accounts.models import Player
from accounts.refusals import Declined
from accounts.views.access import View
from games.web import refusals

T = TypeVar("T")
TokenUse: TypeAlias = Literal["required", "optional", "ignored"]


class Done(TypedDict):
    pass


class Code(TypedDict):
    code: str


class Existing(NamedTuple):
    """The answer of a `repeatable` route that had nothing to make. It is sent with 200."""

    answer: object


class Operation(NamedTuple):
    method: Literal["GET", "POST", "PUT", "DELETE"]
    summary: str
    answer: object
    status: int = 200
    body: type | None = None
    """A struct that is sent as JSON, or `bytes` for a file."""
    query: type | None = None
    token: TokenUse = "required"
    errors: Mapping[int, str] = {}
    """The route's own error codes by status, parted by spaces."""
    repeatable: bool = False


def endpoint(*described: Any, **details: Any) -> Callable[[Callable[..., object]], View]:
    """Takes the fields of an `Operation`. The view returns its `answer`, which is sent as JSON."""
    operation = Operation(*described, **details)

    def decorate(view: Callable[..., object]) -> View:
        @wraps(view)
        def in_json(request: HttpRequest, **route: Any) -> HttpResponse:
            try:
                answer = view(request, **route)
                if isinstance(answer, Existing):
                    return JsonResponse(answer.answer)
                return JsonResponse(answer, status=operation.status)
            except Http404 as missing:
                return refusals.answer(request, Declined(404, "not_found", str(missing)))
            except refusals.REFUSALS as refusal:
                return refusals.answer(request, refusals.as_declined(refusal))

        vars(in_json)["operations"] = [operation]
        return by_method(in_json)

    return decorate


def by_method(*views: View) -> View:
    """One route for endpoints that share a path."""
    chosen = {
        method: view
        for view in views
        for operation in operations_of(view)
        for method in (("GET", "HEAD") if operation.method == "GET" else (operation.method,))
    }

    @csrf_exempt  # Only tokens count here, never cookies.
    def dispatch(request: HttpRequest, **route: Any) -> HttpResponse:
        if view := chosen.get(request.method or ""):
            return view(request, **route)
        usual = " or ".join(method for method in chosen if method != "HEAD")
        response = refusals.answer(request, Declined(405, "method_not_allowed", f"Use {usual}."))
        response["Allow"] = ", ".join(chosen)
        return response

    vars(dispatch)["operations"] = [each for view in views for each in operations_of(view)]
    return dispatch


def operations_of(view: View) -> list[Operation]:
    return list(vars(view).get("operations", ()))


def parse(body: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8).strip() or b"{}", type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as problem:
        raise ValidationError(str(problem)[:200]) from None


def player_of(request: HttpRequest) -> Player:
    token = tokens.bearer_token(request)
    player = tokens.player_for(token) if token else None
    if player is None:
        raise Declined(401, "unauthorized", _("Send a valid token as a Bearer token."))
    return player
