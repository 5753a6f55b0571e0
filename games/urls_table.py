from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import JavaScriptCatalog

from games.views import table

urlpatterns = [
    path("t/<str:code>/", table.table, name="table"),
    path("t/<str:code>/screen/", table.big_screen, name="big_screen"),
    path("learn/", TemplateView.as_view(template_name="games/learn.html"), name="learn"),
    path("rules/", TemplateView.as_view(template_name="games/rules.html"), name="rules"),
    # Naming a package keeps the admin's messages out of the catalog.
    path("messages.js", JavaScriptCatalog.as_view(packages=["games"]), name="javascript_catalog"),
]
