"""Friendly names, for a tournament in which nobody appears under their own."""

import secrets
from collections.abc import Collection
from functools import cache

from django.conf import settings
from django.utils.translation import override, pgettext, pgettext_lazy

from accounts.decency import STARS, is_fit
from accounts.guests import made_up_name

ANIMALS = (
    pgettext_lazy("made-up name", "Otter"),
    pgettext_lazy("made-up name", "Fox"),
    pgettext_lazy("made-up name", "Owl"),
    pgettext_lazy("made-up name", "Tiger"),
    pgettext_lazy("made-up name", "Lion"),
    pgettext_lazy("made-up name", "Dolphin"),
    pgettext_lazy("made-up name", "Penguin"),
    pgettext_lazy("made-up name", "Falcon"),
    pgettext_lazy("made-up name", "Zebra"),
    pgettext_lazy("made-up name", "Lynx"),
    pgettext_lazy("made-up name", "Wolf"),
    pgettext_lazy("made-up name", "Dragon"),
    pgettext_lazy("made-up name", "Eagle"),
    pgettext_lazy("made-up name", "Puma"),
    pgettext_lazy("made-up name", "Toucan"),
    pgettext_lazy("made-up name", "Gecko"),
)
# Translators: each of these must go with every animal, whatever its gender.
TRAITS = (
    pgettext_lazy("made-up name", "Swift"),
    pgettext_lazy("made-up name", "Happy"),
    pgettext_lazy("made-up name", "Kind"),
    pgettext_lazy("made-up name", "Lively"),
    pgettext_lazy("made-up name", "Bold"),
    pgettext_lazy("made-up name", "Nimble"),
    pgettext_lazy("made-up name", "Mighty"),
    pgettext_lazy("made-up name", "Flying"),
    pgettext_lazy("made-up name", "Royal"),
    pgettext_lazy("made-up name", "Sunny"),
    pgettext_lazy("made-up name", "Polite"),
    pgettext_lazy("made-up name", "Cosmic"),
)


def every_alias() -> set[str]:
    """In the present language."""
    pattern = pgettext("made-up name", "%(trait)s %(animal)s")
    animals, traits = list(map(str, ANIMALS)), list(map(str, TRAITS))
    return {pattern % {"trait": trait, "animal": animal} for trait in traits for animal in animals}


def new_alias(taken: Collection[str]) -> str:
    """In the language of whoever is joining."""
    free = list(filter(is_fit, every_alias().difference(taken)))
    return secrets.choice(free) if free else made_up_name()


def is_made_up(name: str) -> bool:
    return name in _made_up_names()


@cache
def _made_up_names() -> set[str]:
    names = {f"{star} {number}" for star in STARS for number in range(10, 100)}
    for language, _name in settings.LANGUAGES:
        with override(language):
            names |= every_alias()
    return names
