"""Friendly names, for a tournament in which nobody appears under their own."""

import secrets
from collections.abc import Collection

from django.utils.translation import pgettext, pgettext_lazy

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


def new_alias(taken: Collection[str]) -> str:
    """In the language of whoever is joining."""
    pattern = pgettext("made-up name", "%(trait)s %(animal)s")
    animals, traits = list(map(str, ANIMALS)), list(map(str, TRAITS))
    names = {pattern % {"trait": trait, "animal": animal} for trait in traits for animal in animals}
    free = list(names.difference(taken))
    return secrets.choice(free) if free else made_up_name()
