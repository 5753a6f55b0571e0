from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DecksConfig(AppConfig):
    name = "games.decks"
    verbose_name = _("Decks")

    def ready(self) -> None:
        from games.decks import receivers

        receivers.connect()
