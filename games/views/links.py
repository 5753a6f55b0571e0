"""Invite links, at an address that other people's devices can open."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def invite_link(request: HttpRequest, code: str) -> str:
    return _origin(request) + reverse("table", args=[code])


def is_local(url: str) -> bool:
    """Whether the address means "this computer", wherever it is opened."""
    try:
        host = (urlsplit(url).hostname or "").rstrip(".")
        if host == "localhost" or host.endswith(".localhost"):
            return True
        address = ip_address(host)
    except ValueError:
        return False
    return address.is_loopback or address.is_unspecified


def _origin(request: HttpRequest) -> str:
    own = f"{request.scheme}://{request.get_host()}"
    return settings.SLEEP_PUBLIC_URL or (is_local(own) and settings.SLEEP_LAN_URL) or own
