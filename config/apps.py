"""`config` is an app so that Django finds its commands."""

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from games.process import pace

        pace.check_settings()
