from django.apps import AppConfig


class GatheringsConfig(AppConfig):
    name = "gatherings"

    def ready(self) -> None:
        from gatherings.groups import receivers as of_groups

        of_groups.connect()
