"""`config` is an app so that Django finds its commands."""

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        from config.management import daily_backups, upgrade_backups
        from config.operating import report_mail
        from games import hooks
        from games.process import pace

        pace.check_settings()
        for module in (upgrade_backups, daily_backups, report_mail):
            hooks.chores_requested.connect(module.chores)
