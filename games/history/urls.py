from django.urls import path

from games.history import match_views, views

urlpatterns = [
    path("history/", views.history, name="history"),
    path("history/export.csv", views.export, {"file_format": "csv"}, name="history_export"),
    path("history/export.xlsx", views.export, {"file_format": "xlsx"}, name="history_workbook"),
    path("matches/<code>/", match_views.match, name="match"),
    path("matches/<code>/rounds/<int:number>/", match_views.replay, name="replay"),
]
