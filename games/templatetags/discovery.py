"""What a page tells search engines and chat apps about itself."""

from typing import Any

from django import template
from django.conf import settings
from django.utils.translation import get_language

from games.views import discovery

register = template.Library()


@register.inclusion_tag("site/discovery.html", takes_context=True)
def discovery_tags(context: template.Context) -> dict[str, Any]:
    request = context.get("request")
    paths = discovery.own_paths(request)
    return {
        "origin": settings.SLEEP_PUBLIC_URL,
        "preview": discovery.preview_of(request, context.get("game")),
        "paths": paths,
        "path": paths.get(get_language()),
        "default_path": paths.get(settings.LANGUAGE_CODE),
    }


@register.simple_tag(takes_context=True)
def path_without_language(context: template.Context) -> str:
    """Where a change of language leads from a page whose address would undo it. Otherwise ""."""
    request = context.get("request")
    if request and request.resolver_match and request.resolver_match.namespace:
        return discovery.own_paths(request).get(settings.LANGUAGE_CODE, "")
    return ""
