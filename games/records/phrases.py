"""What happened in a round, in the words of its game."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.formats import number_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.setup import GameName

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Phrases(NamedTuple):
    opens: "StrOrPromise"
    follows: "StrOrPromise"
    calls_falsely: "StrOrPromise"
    was_slowest: "StrOrPromise"
    never_called: "StrOrPromise"


PHRASES: dict[GameName, Phrases] = {
    "sleep": Phrases(
        _("{name} has four of a kind and calls Sleep."),
        _("{name} falls asleep after {time}."),
        _("{name} calls Sleep without four of a kind."),
        _("{name} was the last to fall asleep."),
        _("{name} was still awake."),
    ),
    "pig": Phrases(
        _("{name} has four of a kind and puts a finger on their nose."),
        _("{name} puts a finger on their nose after {time}."),
        _("{name} puts a finger on their nose without four of a kind."),
        _("{name} was the last to put a finger on their nose."),
        _("{name} did not put a finger on their nose in time."),
    ),
    "spoons": Phrases(
        _("{name} has four of a kind and takes a spoon."),
        _("{name} reaches for a spoon after {time}."),
        _("{name} takes a spoon without four of a kind."),
        _("{name} was the last to reach for a spoon."),
        _("{name} was left without a spoon."),
    ),
    "donkey": Phrases(
        _("{name} has four of a kind and slaps the table."),
        _("{name} slaps the table after {time}."),
        _("{name} slaps the table without four of a kind."),
        _("{name} was the last to slap the table."),
        _("{name} did not slap the table in time."),
    ),
}


def in_seconds(milliseconds: int) -> str:
    """Never rounded, since one millisecond can decide a race."""
    return number_format(f"{milliseconds / 1000:g}")


def duration(milliseconds: int) -> str:
    return gettext("{seconds} s").format(seconds=in_seconds(milliseconds))
