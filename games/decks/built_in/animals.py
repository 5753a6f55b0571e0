"""Four of the same picture, for those who cannot read."""

from collections.abc import Iterator

from django.utils.translation import pgettext

from games.decks.contents import Front, Set


def sets() -> Iterator[Set]:
    names = {
        "elephant": pgettext("animal", "elephant"),
        "giraffe": pgettext("animal", "giraffe"),
        "lion": pgettext("animal", "lion"),
        "cat": pgettext("animal", "cat"),
        "dog": pgettext("animal", "dog"),
        "rabbit": pgettext("animal", "rabbit"),
        "pig": pgettext("animal", "pig"),
        "duck": pgettext("animal", "duck"),
        "owl": pgettext("animal", "owl"),
        "frog": pgettext("animal", "frog"),
        "fish": pgettext("animal", "fish"),
        "turtle": pgettext("animal", "turtle"),
        "snail": pgettext("animal", "snail"),
        "butterfly": pgettext("animal", "butterfly"),
        "snake": pgettext("animal", "snake"),
        "crab": pgettext("animal", "crab"),
    }
    for symbol, name in names.items():
        yield Set(name, (Front(name, f"animals.svg#{symbol}"),))
