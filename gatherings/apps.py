from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class GatheringsConfig(AppConfig):
    name = "gatherings"
    verbose_name = _("Groups and tournaments")

    def ready(self) -> None:
        import gatherings.groups.receivers
        from gatherings.tournaments import expulsion, receivers

        receivers.connect()
        gatherings.groups.receivers.connect()
        expulsion.connect()
