import sys

from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games import hooks

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str, **facts: object) -> SafeString:
    """Whatever other apps put in this place."""
    sender = sys.intern("".join(name))  # Signals tell senders apart by identity.
    answers = hooks.slot_drawn.send(sender, request=context["request"], **facts)
    return format_html_join("", "{}", ((html,) for _receiver, html in answers if html))
