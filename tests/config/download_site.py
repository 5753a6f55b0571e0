"""Settings and routes for a server with a very long download, and one that breaks."""

from django.urls import include, path
from django.utils.functional import SimpleLazyObject

from config.settings import *  # noqa: F403

ROOT_URLCONF = __name__
MEGABYTE = bytes(1_000_000)
MOST_MEGABYTES = 200
state = {"megabytes": 0, "closed": False}


def huge():
    try:
        while state["megabytes"] < MOST_MEGABYTES:
            state["megabytes"] += 1
            yield MEGABYTE
    finally:
        state["closed"] = True


def broken():
    yield b"The start"
    raise OSError("No space left on device")


def routes():
    from django.http import JsonResponse

    from accounts.streaming import Download
    from config.server import daphne_protocols

    daphne_protocols.STALLED_READER_SECONDS = 1
    return [
        path("huge/", lambda request: Download(huge(), "a.txt", "text/plain")),
        path("broken/", lambda request: Download(broken(), "a.txt", "text/plain")),
        path("state/", lambda request: JsonResponse(state)),
        path("", include("config.urls")),
    ]


urlpatterns = SimpleLazyObject(routes)  # Not before Django is set up.
