"""A time after noon: on a dial, on a 12-hour and a 24-hour clock, and in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.decks.contents import Front, Set


def sets() -> Iterator[Set]:
    # Each time is translated whole: in German, half past three is "half four".
    times = {
        (1, 0): pgettext("time", "one o'clock"),
        (3, 0): pgettext("time", "three o'clock"),
        (6, 0): pgettext("time", "six o'clock"),
        (8, 0): pgettext("time", "eight o'clock"),
        (2, 30): pgettext("time", "half past two"),
        (3, 30): pgettext("time", "half past three"),
        (7, 30): pgettext("time", "half past seven"),
        (10, 30): pgettext("time", "half past ten"),
        (4, 15): pgettext("time", "quarter past four"),
        (9, 15): pgettext("time", "quarter past nine"),
        (11, 15): pgettext("time", "quarter past eleven"),
        (1, 45): pgettext("time", "quarter to two"),
        (4, 45): pgettext("time", "quarter to five"),
        (8, 45): pgettext("time", "quarter to nine"),
    }
    for (hour, minute), words in times.items():
        label = f"{hour}:{minute:02}"
        dial = Front(_hands(hour, minute), f"clocks.svg#dial-{hour}-{minute:02}")
        yield Set(label, (dial, Front(label), Front(f"{hour + 12}:{minute:02}"), Front(words)))


def _hands(hour: int, minute: int) -> str:
    """Says where the hands are, and leaves telling the time to the listener."""
    if minute == 0:
        return _("short hand on %(hour)d, long on 12") % {"hour": hour}
    hands = _("short hand between %(hour)d and %(next)d, long on %(long)d")
    return hands % {"hour": hour, "next": hour + 1, "long": minute // 5}
