from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("gatherings.urls")),  # Before the route that answers for all of /api/.
    path("", include("games.urls")),
]
