from django.apps import AppConfig


class ClassesConfig(AppConfig):
    name = "gatherings.classes"

    def ready(self) -> None:
        from gatherings.classes import receivers

        receivers.connect()
