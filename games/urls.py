from django.urls import include, path, re_path

from games import api
from games.views import operations

api_v1 = [
    path("guests", api.create_guest),
    path("tables", api.create_table),
    path("tables/<code>/join", api.join),
    path("tables/<code>/start", api.start),
    path("tables/<code>/leave", api.leave),
    path("tables/<code>/rematch", api.rematch),
    path("matches/<code>", api.match),
]

urlpatterns = [
    path("api/v1/", include(api_v1)),
    re_path(r"^api/", api.unknown),
    path("healthz", operations.healthz),
    path("metrics", operations.metrics),
]
