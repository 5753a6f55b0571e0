"""What a route says of itself, where it is declared. `openapi` gathers it."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple, TypeAlias

from django.http import JsonResponse

View: TypeAlias = Callable[..., JsonResponse]
TokenUse: TypeAlias = Literal["required", "optional", "ignored"]


class Operation(NamedTuple):
    method: str
    summary: str
    answer: object
    status: int
    body: type | None
    query: type | None
    token: TokenUse
    errors: Mapping[int, str]


def describe(
    summary: str,
    answer: object,
    *,
    status: int = 200,
    body: type | None = None,
    query: type | None = None,
    token: TokenUse = "required",
    errors: Mapping[int, str] | None = None,
) -> Callable[[View], View]:
    """Goes above `endpoint`. `errors` has the route's own codes by status, parted by spaces."""

    def decorate(view: View) -> View:
        method = methods_of(view)[0]
        operation = Operation(method, summary, answer, status, body, query, token, errors or {})
        vars(view)["operations"] = [operation]
        return view

    return decorate


def methods_of(view: View) -> tuple[str, ...]:
    return tuple(vars(view)["methods"])


def operations_of(view: View) -> list[Operation]:
    return list(vars(view).get("operations", ()))
