from typing import Any

from django.urls import re_path

from gatherings.groups.feed import GroupConsumer
from gatherings.tournaments.consumer import TournamentConsumer

_ROUTES: dict[str, Any] = {
    r"^ws/groups/(?P<group>[0-9]{1,18})$": GroupConsumer.as_asgi(),
    r"^ws/v1/tournaments/(?P<code>[^/]+)/?$": TournamentConsumer.as_asgi(),
}

websocket_urlpatterns: list[Any] = [re_path(route, app) for route, app in _ROUTES.items()]
