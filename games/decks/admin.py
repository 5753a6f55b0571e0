from django.contrib import admin

from accounts.taking_down import TakeDownAdmin
from games.decks import saving
from games.decks.models import OwnDeck


@admin.register(OwnDeck)
class DeckAdmin(TakeDownAdmin):
    list_display = ["name", "code", "owner", "saved_at"]
    search_fields = ["name", "=code", "owner__name"]

    def take_down(self, row: OwnDeck) -> None:
        saving.delete(row)
