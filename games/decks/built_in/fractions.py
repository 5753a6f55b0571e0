"""A fraction in its lowest terms and doubled, as a decimal, a percentage and a shaded shape."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import ngettext, pgettext

from games.decks.contents import Front, Set

# No thirds: their decimals and percentages could only be nearly right.
_NUMERATORS = {2: (1,), 4: (1, 3), 5: (1, 2, 3, 4), 8: (1, 3), 10: (1, 3, 7, 9)}


def sets() -> Iterator[Set]:
    for parts, numerators in _NUMERATORS.items():
        for shaded in numerators:
            yield Set(f"{shaded}/{parts}", _fronts(shaded, parts))


def _fronts(shaded: int, parts: int) -> tuple[Front, ...]:
    percentage = pgettext("percentage", "%(number)s%%")
    shape = ngettext(
        "%(shaded)d of %(parts)d parts is shaded",
        "%(shaded)d of %(parts)d parts are shaded",
        shaded,
    )
    return (
        Front(f"{shaded}/{parts}"),
        Front(f"{2 * shaded}/{2 * parts}"),
        Front(number_format(Decimal(shaded) / parts)),
        Front(percentage % {"number": number_format(Decimal(100 * shaded) / parts)}),
        Front(
            shape % {"shaded": shaded, "parts": parts}, f"fractions.svg#shaded-{shaded}-of-{parts}"
        ),
    )
