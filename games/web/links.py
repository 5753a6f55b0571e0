"""Invite links, at an address that other people's devices can open."""

from io import BytesIO
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from games.records.private_names import Access


def invite_link(request: HttpRequest, code: str) -> str:
    return link_to(request, reverse("table", args=[code]))


def link_to(request: HttpRequest, path: str) -> str:
    return _origin(request) + path


def long_link_context(request: HttpRequest, access: Access) -> dict[str, object]:
    """For site/long_link.html."""
    return {"access": access, "long_link": access.long_path and link_to(request, access.long_path)}


def qr_picture(link: str) -> HttpResponse:
    picture = BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="#fff", omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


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
