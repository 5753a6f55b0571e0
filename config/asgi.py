"""The site as an ASGI application, for `sleep-game serve`, daphne or uvicorn."""

import gc
import os
import sys

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError
from django.urls import reverse

from config import data_folder
from config.server import startup

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
try:
    django.setup()
    with data_folder.naming_a_full_disk(settings.DATA_DIR):
        startup.prepare()
except (CommandError, ImproperlyConfigured) as error:
    sys.exit(str(error))  # One line, where the ASGI server would print a traceback.

# These import models, so Django must be set up first.
from config.server.gateway import Gateway
from games import routing as of_games
from gatherings import routing as of_gatherings

# Those of games end with the route that answers for all the rest.
websocket_urlpatterns = [*of_gatherings.websocket_urlpatterns, *of_games.websocket_urlpatterns]

application = Gateway(
    ProtocolTypeRouter(
        {"http": get_asgi_application(), "websocket": URLRouter(websocket_urlpatterns)}
    )
)

reverse("home")  # Imports every view now, and not on a player's time.
gc.freeze()  # What has been imported stays for good, so the collector need not walk it.
# daphne lists its sockets each second. At Python's 700, that alone would set the collector off.
gc.set_threshold(10_000, 2, 2)
gc.enable()
# After each of its system calls, the event loop may wait this long for a page's thread to give the
# interpreter back. At Python's 5 ms, one busy page would hold up every pass.
sys.setswitchinterval(0.0002)
