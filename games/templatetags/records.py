"""Filters for the pages of the record."""

from django import template

from games.records import phrases

register = template.Library()
register.filter("in_seconds", phrases.in_seconds)
register.filter("duration", phrases.duration)
