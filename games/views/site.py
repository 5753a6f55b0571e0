"""What belongs to the site as a whole: its manifest, and the page for a refused form."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.views.decorators.http import require_safe

NIGHT = "#1b1a45"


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


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Tell a misconfigured proxy, which the host must mend, from a page that is merely old."""
    context = {
        "wrong_origin": reason.startswith(("Origin checking failed", "Referer checking failed")),
        "no_cookie": reason == REASON_NO_CSRF_COOKIE,
    }
    return render(request, "403_csrf.html", context, status=403)
