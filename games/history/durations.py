"""Reaction times, as pages write them."""

from django.utils.formats import number_format
from django.utils.translation import gettext


def in_seconds(milliseconds: int) -> str:
    """Never rounded, since one millisecond can decide a race."""
    return number_format(f"{milliseconds / 1000:g}")


def duration(milliseconds: int) -> str:
    return gettext("{seconds} s").format(seconds=in_seconds(milliseconds))
