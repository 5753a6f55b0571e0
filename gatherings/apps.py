from django.apps import AppConfig


class GatheringsConfig(AppConfig):
    name = "gatherings"

    def ready(self) -> None:
        from gatherings.groups import receivers as of_groups
        from gatherings.tournaments import receivers as of_tournaments

        of_tournaments.connect()
        of_groups.connect()
