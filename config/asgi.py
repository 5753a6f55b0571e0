"""The site as an ASGI application, for `sleep-game serve`, daphne or uvicorn."""

import os

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from config import startup

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()
startup.prepare()

# These import models, so Django must be set up first.
from config.gateway import Gateway  # noqa: E402
from games.routing import websocket_urlpatterns  # noqa: E402

application = Gateway(
    ProtocolTypeRouter(
        {"http": get_asgi_application(), "websocket": URLRouter(websocket_urlpatterns)}
    )
)
