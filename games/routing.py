from typing import Any

from django.urls import re_path

from games.catalogue import GAMES
from games.lessons.consumer import LessonConsumer
from games.live import consumers

_ROUTES: dict[str, Any] = {
    r"^ws/v1/tables/(?P<code>[^/]+)/?$": consumers.TableConsumer.as_asgi(),
    r"^ws/v1/lobby/?$": consumers.ListConsumer.as_asgi(),
    r"^ws/home$": consumers.HomeConsumer.as_asgi(),
    rf"^ws/learn/(?P<game>{'|'.join(GAMES)})$": LessonConsumer.as_asgi(),
    r"": consumers.NoSuchSocket.as_asgi(),
}

websocket_urlpatterns: list[Any] = [re_path(route, app) for route, app in _ROUTES.items()]
