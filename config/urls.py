from django.contrib import admin
from django.urls import include, path

from config.operating import overview

admin.site.site_header = admin.site.site_title = "Sleep"

urlpatterns = [
    path("admin/", admin.site.admin_view(overview.page)),
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("gatherings.urls")),  # Before the route that answers for all of /api/.
    path("", include("games.urls")),
]
