"""Filters for the pages of the record."""

from django import template

from games.history import durations

register = template.Library()

in_seconds = register.filter(durations.in_seconds)
duration = register.filter(durations.duration)
