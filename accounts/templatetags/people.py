from django import template
from django.http import HttpRequest

from accounts import keys, moderation, names, players

register = template.Library()

belongings = register.filter(players.belongings)
isolated = register.filter(names.isolated)  # For where <bdi> cannot go, such as a page's title.


@register.simple_tag(takes_context=True)
def tell_why_logged_out(context: template.Context) -> str:
    """A tag and not middleware, so that a fetch in the background cannot use the notice up."""
    request = context.get("request")
    # Error pages may be drawn without a session or a user.
    if isinstance(request, HttpRequest) and hasattr(request, "user"):
        keys.tell_if_moved(request)
        moderation.tell_if_banned(request)
    return ""
