"""Bots' names in the reader's language. They are stored, and sent to programs, in English."""

from django.utils.translation import gettext_lazy as _

NAMES = {
    "Dormouse": _("Dormouse"),
    "Sloth": _("Sloth"),
    "Koala": _("Koala"),
    "Hedgehog": _("Hedgehog"),
    "Badger": _("Badger"),
    "Marmot": _("Marmot"),
    "Panda": _("Panda"),
    "Tortoise": _("Tortoise"),
    "Fox": _("Fox"),
    "Hare": _("Hare"),
    "Otter": _("Otter"),
    "Squirrel": _("Squirrel"),
    "Meerkat": _("Meerkat"),
    "Frog": _("Frog"),
    "Raccoon": _("Raccoon"),
    "Gecko": _("Gecko"),
    "Cheetah": _("Cheetah"),
    "Falcon": _("Falcon"),
    "Tiger": _("Tiger"),
    "Wolf": _("Wolf"),
    "Cobra": _("Cobra"),
    "Shark": _("Shark"),
    "Lion": _("Lion"),
    "Owl": _("Owl"),
}


def translated(name: str) -> str:
    return str(NAMES.get(name, name))
