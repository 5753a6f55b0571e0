"""`config` is an app so that Django finds its commands."""

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.management import upgrade_backups
        from games import hooks
        from games.process import pace

        pace.check_settings()
        hooks.chores_requested.connect(upgrade_backups.chores)
