from django.urls import path

from games.ladder import api, views

urlpatterns = [
    path("ladder/", views.ladder, name="ladder"),
    path("ladder/<int:number>/", views.stage, name="ladder_stage"),
    path("api/v1/ladder", api.ladder),
    path("api/v1/ladder/<int:number>", api.begin_stage),
]
