from django.urls import include, path

from games.decks import api, editor, printing, views
from games.web.endpoints import by_method

of_a_deck = [
    path("", views.deck_page, name="deck"),
    path("practise/", views.practise, name="practise_deck"),
    path("print/", printing.print_deck, name="deck_print"),
    path("edit/", editor.edit_deck, name="edit_deck"),
    path("delete/", views.delete, name="delete_deck"),
    path("report/", views.report, name="report_deck"),
]

urlpatterns = [
    path("decks/", views.all_decks, name="decks"),
    path("decks/new/", editor.new_deck, name="new_deck"),
    path("decks/read/", editor.read_list, name="read_deck"),
    path("decks/<code>/", include(of_a_deck)),
    path("api/v1/decks", by_method(api.offered, api.create)),
    path("api/v1/decks/read", api.read),
    path("api/v1/decks/<code>", by_method(api.show, api.change, api.delete)),
]
