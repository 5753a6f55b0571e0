"""How a tournament or a group says no."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, JsonResponse

from games.api import routes


class Declined(Exception):
    def __init__(self, status: int, code: str, message: object) -> None:
        super().__init__(code)
        self.status = status
        self.code = code
        self.message = str(message)


def endpoint(*methods: str) -> Callable[[routes.View], routes.View]:
    """A route of the interface, which answers `Declined` too."""

    def decorate(view: routes.View) -> routes.View:
        @wraps(view)
        def answer(request: HttpRequest, **route: Any) -> JsonResponse:
            try:
                return view(request, **route)
            except Declined as declined:
                return routes.error(declined.status, declined.code, declined.message)

        return routes.endpoint(*methods)(answer)

    return decorate
