from django.urls import path

from games.views import history, match, stats

urlpatterns = [
    path("history/", history.history, name="history"),
    path("history/export.csv", history.export, name="history_export"),
    path("matches/<str:code>/", match.match, name="match"),
    path("matches/<str:code>/rounds/<int:number>/", match.replay, name="replay"),
    path("stats/", stats.own_stats, name="stats"),
    path("players/<int:pk>/", stats.player_stats, name="player_stats"),
    path("leaderboard/", stats.leaderboard, name="leaderboard"),
]
