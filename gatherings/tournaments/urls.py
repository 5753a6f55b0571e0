from django.urls import include, path

from gatherings.tournaments import api, report_views, views

at_a_tournament = [
    path("", views.page, name="tournament"),
    path("screen/", views.page, {"is_screen": True}, name="tournament_screen"),
    path("join/", views.join, name="join_tournament"),
    path("leave/", views.leave, name="leave_tournament"),
    path("names/", report_views.names, name="tournament_names"),
    path("order/", views.order, name="order_tournament"),
    path("qr.svg", views.qr, name="tournament_qr"),
    path("result.csv", views.spreadsheet, {"file_format": "csv"}, name="tournament_csv"),
    path("result.xlsx", views.spreadsheet, {"file_format": "xlsx"}, name="tournament_workbook"),
]

urlpatterns = [
    path("tournaments/new/", views.new, name="new_tournament"),
    path("tournaments/<code>/", include(at_a_tournament)),
    path("api/v1/", include(api.urlpatterns)),
]
