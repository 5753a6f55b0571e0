"""The faces that people can wear. static/site/faces.svg draws them, under these numbers."""

from django.utils.translation import pgettext_lazy

NAMES = {
    1: pgettext_lazy("a face", "Nightcap"),
    2: pgettext_lazy("a face", "Star"),
    3: pgettext_lazy("a face", "Cloud"),
    4: pgettext_lazy("a face", "Crown"),
    5: pgettext_lazy("a face", "Wizard"),
    6: pgettext_lazy("a face", "Pirate"),
    7: pgettext_lazy("a face", "Flower"),
    8: pgettext_lazy("a face", "Bunny"),
    9: pgettext_lazy("a face", "Dragon"),
    10: pgettext_lazy("a face", "Cat"),
    11: pgettext_lazy("a face", "Strawberry"),
    12: pgettext_lazy("a face", "Bookworm"),
}
