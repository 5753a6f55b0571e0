from django.apps import AppConfig


class DecksConfig(AppConfig):
    name = "games.decks"

    def ready(self) -> None:
        from games.decks import receivers

        receivers.connect()
