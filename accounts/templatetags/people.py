from django import template

from accounts import keys, players
from accounts.models import Player

register = template.Library()


@register.filter
def belongings(player: Player) -> list[str]:
    return players.belongings(player)


@register.simple_tag(takes_context=True)
def tell_if_moved(context: template.Context) -> str:
    """A tag and not middleware, so that a fetch in the background cannot use the notice up."""
    request = context.get("request")
    if hasattr(request, "session"):  # Error pages may be drawn without one.
        keys.tell_if_moved(request)  # type: ignore[arg-type]
    return ""
