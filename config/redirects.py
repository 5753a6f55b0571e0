"""Keeps every redirect on this site."""

from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes


class PathRedirectMiddleware(MiddlewareMixin):
    """Django's own views follow `next` and Referer to whichever site the Host header names."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if "Location" in response:
            path = urlsplit(response["Location"])._replace(scheme="", netloc="").geturl()
            response["Location"] = escape_leading_slashes(path) or "/"
        return response
