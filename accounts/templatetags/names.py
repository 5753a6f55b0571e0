"""A name where <bdi> cannot go, such as a page's title."""

from django import template

from accounts import names

register = template.Library()


@register.filter
def isolated(name: str) -> str:
    return names.isolated(name)
