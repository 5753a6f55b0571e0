from django.urls import path

from games.stats import views

urlpatterns = [
    path("stats/", views.own_stats, name="stats"),
    path("stats/public-page/", views.set_public_page, name="set_public_page"),
    path("players/<int:pk>/", views.player_stats, name="player_stats"),
    path("leaderboard/", views.leaderboard, name="leaderboard"),
]
