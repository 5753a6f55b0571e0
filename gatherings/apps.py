from django.apps import AppConfig


class GatheringsConfig(AppConfig):
    name = "gatherings"

    def ready(self) -> None:
        import gatherings.groups.receivers
        from gatherings.tournaments import expulsion, receivers

        receivers.connect()
        gatherings.groups.receivers.connect()
        expulsion.connect()
