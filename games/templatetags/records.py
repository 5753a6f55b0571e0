"""Filters for the pages of the record."""

from django import template

from games.history import durations as phrases

register = template.Library()


@register.filter
def in_seconds(milliseconds: int) -> str:
    return phrases.in_seconds(milliseconds)


@register.filter
def duration(milliseconds: int) -> str:
    return phrases.duration(milliseconds)
