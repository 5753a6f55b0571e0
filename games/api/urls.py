from django.urls import path

from games.api import lists, routes
from games.api.openapi import openapi
from games.api.protocol import Changes, ClientMessage, ListChanged
from games.api.socket_schemas import schema_routes
from games.rules.view import View
from games.web.endpoints import by_method

urlpatterns = [
    path("guests", routes.create_guest),
    path("tables", by_method(lists.public_tables, routes.create_table)),
    path("tables/<code>/join", routes.join),
    path("tables/<code>/start", routes.start),
    path("tables/<code>/head-start", routes.head_start),
    path("tables/<code>/leave", routes.leave),
    path("tables/<code>/rematch", routes.rematch),
    path("matches", lists.own_matches),
    path("matches/<code>", routes.match),
    path("openapi.json", openapi),
    *schema_routes("tables", View, Changes, requests=ClientMessage),
    *schema_routes("lobby", ListChanged),
]
