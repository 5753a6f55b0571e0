"""A number to 10, as a numeral, dots, a ten-frame and a word."""

from collections.abc import Iterator

from django.utils.translation import ngettext, pgettext

from games.decks.contents import Front, Set


def sets() -> Iterator[Set]:
    words = (
        pgettext("number", "one"),
        pgettext("number", "two"),
        pgettext("number", "three"),
        pgettext("number", "four"),
        pgettext("number", "five"),
        pgettext("number", "six"),
        pgettext("number", "seven"),
        pgettext("number", "eight"),
        pgettext("number", "nine"),
        pgettext("number", "ten"),
    )
    for number, word in enumerate(words, 1):
        dots = ngettext("%(count)d dot", "%(count)d dots", number)
        frame = ngettext("%(count)d full box in a frame", "%(count)d full boxes in a frame", number)
        fronts = (
            Front(str(number)),
            Front(dots % {"count": number}, f"counting.svg#dots-{number}"),
            Front(frame % {"count": number}, f"counting.svg#frame-{number}"),
            Front(word),
        )
        yield Set(str(number), fronts)
