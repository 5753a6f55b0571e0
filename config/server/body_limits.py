"""How large a request's body may be. deploy/nginx.conf says the same, which a test checks."""

import re

USUAL_BYTES = 64 * 1024
LIST_BYTES = 1024 * 1024

LIST_PATHS = (
    r"^/api/v1/(decks(/[^/]+)?|classes(/read)?)$",
    r"^/(decks/(new|read|[^/]+/edit)|classes/new)/$",
)
"""The routes and forms that read or save a list. Each is also a `location` in nginx.conf."""

_TAKES_A_LIST = re.compile("|".join(LIST_PATHS))


def max_body_bytes(method: str, path: str) -> int:
    takes_a_list = method in ("POST", "PUT") and _TAKES_A_LIST.fullmatch(path)
    return LIST_BYTES if takes_a_list else USUAL_BYTES
