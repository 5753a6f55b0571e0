from django.urls import include, path

urlpatterns = [
    path("", include("gatherings.classes.urls")),
    path("", include("gatherings.groups.urls")),
    path("", include("gatherings.tournaments.urls")),
]
