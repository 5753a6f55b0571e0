from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.taking_down import TakeDownAdmin
from gatherings.models import Group, Tournament
from gatherings.tournaments import naming, organising


@admin.register(Group)
class GroupAdmin(TakeDownAdmin):
    list_display = ["name", "code", "owner", "created_at"]
    list_select_related = ["owner"]
    search_fields = ["name", "=code", "owner__name"]


@admin.register(Tournament)
class TournamentAdmin(TakeDownAdmin):
    list_display = ["code", "organiser", "created_at", "ended_at"]
    list_select_related = ["organiser"]
    search_fields = ["=code", "organiser__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        """A class game's code can show pupils' names. It is taken down with its class."""
        return super().get_queryset(request).filter(has_name_list=False)

    def take_down(self, row: Tournament) -> None:
        organising.call_off(row.pk)
        naming.take_back_all(row)
        row.delete()
