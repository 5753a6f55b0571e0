from django.urls import path

from games.lessons import views

urlpatterns = [
    path("learn/", views.learn, name="learn"),
    path("learn/<game>/", views.learn, name="game_learn"),
    path("rules/", views.rules, name="rules"),
    path("rules/<game>/", views.rules, name="game_rules"),
]
