from django.urls import include, path

from games.web.endpoints import by_method
from gatherings.classes import api, game_views, new_class, report_views, views

in_a_class = [
    path("", views.class_page, name="class"),
    path("play/", views.play, name="play_with_class"),
    path("report/", report_views.page, name="class_report"),
    path("report.xlsx", report_views.workbook, name="class_workbook"),
    path("practise/", report_views.practise, name="practise_hardest"),
    path("rename/", views.rename, name="rename_class"),
    path("delete/", views.delete, name="delete_class"),
    path("pupils/", views.add_pupil, name="add_pupil"),
    path("pupils/<int:number>/rename/", views.rename_pupil, name="rename_pupil"),
    path("pupils/<int:number>/remove/", views.remove_pupil, name="remove_pupil"),
]

urlpatterns = [
    path("classes/", views.own_classes, name="classes"),
    path("classes/new/", new_class.new_class, name="new_class"),
    path("classes/<code>/", include(in_a_class)),
    path("tournaments/<code>/pick/", game_views.pick, name="pick_names"),
    path("tournaments/<code>/visitor/", game_views.add_visitor, name="add_visitor"),
    path("api/v1/classes", api.create),
    path("api/v1/classes/read", api.read),
    path("api/v1/classes/<code>", by_method(api.show, api.delete)),
    path("api/v1/classes/<code>/report", api.show_report),
]
