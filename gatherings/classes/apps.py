from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class ClassesConfig(AppConfig):
    name = "gatherings.classes"
    verbose_name = _("Classes")

    def ready(self) -> None:
        from gatherings.classes import receivers

        receivers.connect()
