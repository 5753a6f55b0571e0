"""Games and ratings in Django's admin. Play writes them: an operator can only void a match."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import isolated
from games import ratings
from games.models import Game, Rating, Seat


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["number", "name", "player", "bot", "by_token", "place", "outcome", "absent"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("player")


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    """Its rounds and rules are on the match's own page, which "View on site" opens."""

    fields = [
        ("code", "preset", "status", "size", "limit"),
        ("public", "rated", "voided"),
        ("created_at", "started_at", "ended_at"),
    ]
    list_display = ["code", "preset", "status", "players", "limit", "rated", "public", "created_at"]
    list_filter = ["preset", "status", "rated", "voided", "public", "size", "created_at"]
    search_fields = ["=code", "seats__name"]
    ordering = ["-pk"]
    inlines = [SeatInline]
    actions = ["void"]

    def has_void_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.change_game")

    @admin.action(description=_("Void the rated match"), permissions=["void"])
    def void(self, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
        """It asks first: the order in which matches were rated could not be put back."""
        chosen = list(games.filter(rated=True, voided=False))
        if chosen and "confirmed" not in request.POST:
            context = self.admin_site.each_context(request)
            context |= {"title": _("Void the rated match"), "games": chosen}
            return TemplateResponse(request, "admin/games/void.html", context)
        count = ratings.void(Game.objects.filter(pk__in=[game.pk for game in chosen]))
        for game in chosen:
            self.log_change(request, game, gettext("Voided"))
        self.message_user(request, gettext("Rated matches voided: %(count)d.") % {"count": count})
        return None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        """Without the heats of classes, whose pupils' names are not for the site's staff."""
        return super().get_queryset(request).filter(members_only=False).prefetch_related("seats")

    @admin.display(description=_("Players"))
    def players(self, game: Game) -> str:
        return ", ".join(isolated(seat.label) for seat in game.seats.all())

    def view_on_site(self, game: Game) -> str:
        return reverse("match", args=[game.code])


@admin.register(Rating)
class RatingAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["points", "player", "matches", "wins"]
    fields = ["points", "player", "matches", "wins"]
    list_select_related = ["player"]
    search_fields = ["player__name"]
    ordering = ["-points"]
