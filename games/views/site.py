"""What belongs to the site as a whole: its manifest, and its pages that are not the game."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from accounts.moderation import REPORT_LIFETIME
from games.records.cleanup import IDLE_GUEST_LIFETIME
from games.web import stale_pages

NIGHT = "#1b1a45"
OFFLINE_FILES = (
    *("css/site.css", "css/controls.css", "site/offline.js"),
    *("icons/moon.svg", "site/dormouse.svg"),
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    # The moon keeps to the middle of each icon, so a launcher may cut it to any shape.
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": reverse("home"),
        "name": "Sleep",
        "short_name": "Sleep",
        "description": gettext(
            "Collect four of a kind, call Sleep, and never be the last one awake."
        ),
        "lang": get_language(),
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": NIGHT,
        "theme_color": NIGHT,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.SLEEP_CONTACT,
        "guest_days": IDLE_GUEST_LIFETIME.days,
        "report_days": REPORT_LIFETIME.days,
        "backup_days": settings.BACKUP_LIFETIME.days,
    }
    return render(request, "site/privacy.html", context)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return render(request, "site/offline.html")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Its text changes with the site and the language, which makes a browser install it anew."""
    kept = {
        "cacheName": "-".join(
            ["sleep-offline", settings.SLEEP_VERSION, settings.ASSETS_VERSION, get_language()]
        ),
        "page": reverse("offline"),
        "files": [static(file) for file in OFFLINE_FILES],
    }
    return render(request, "site/service-worker.js", {"kept": json.dumps(kept)}, "text/javascript")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Tell a misconfigured proxy, which the host must mend, from a page that is merely old."""
    context = {
        "wrong_origin": reason.startswith(("Origin checking failed", "Referer checking failed")),
        "no_cookie": reason == REASON_NO_CSRF_COOKIE,
    }
    if HtmxDetails(request) and not any(context.values()):
        return stale_pages.redraw(request, status=403)
    return render(request, "403_csrf.html", context, status=403)
