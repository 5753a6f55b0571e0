"""Players in Django's admin."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import allauth.account.admin  # noqa: F401 (registers the model that is taken out below)
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin, messages
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.generic import RedirectView

from accounts import moderation, players, signals
from accounts.forms.fields import NameField
from accounts.models import NameReport, Player, Token
from accounts.names import isolated
from accounts.views.access import has_account


def admin_login(request: HttpRequest) -> HttpResponse:
    if not has_account(request):
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    if not admin.site.has_permission(request):
        raise PermissionDenied
    return redirect("admin:index")


# The admin's own password forms would be a way round the limits on guessing.
admin.site.login = admin_login  # type: ignore[assignment]
admin.site.password_change = RedirectView.as_view(  # type: ignore[assignment]
    pattern_name="account_change_password"
)
# A player's one address is on the player.
admin.site.unregister(EmailAddress)
admin.site.unregister(Group)


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.is_superuser


def _is_staff(player: Player | None) -> bool:
    """Or one of their companions, since banning a companion bans the owner."""
    person = player and (player.owner or player)
    return person is not None and (person.is_staff or person.is_superuser)


def _may_act_on(request: HttpRequest, player: Player | None) -> bool:
    return _is_superuser(request) or not _is_staff(player)


@admin.register(Group)
class StaffGroupAdmin(GroupAdmin):
    """Whoever can edit a group can give it, and so themselves, every permission."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return _is_superuser(request)

    has_change_permission = has_delete_permission = has_add_permission


class PlayerForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(autocomplete="off")

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if "name" in self.changed_data and not self.instance.is_guest:
            self.instance.check_name_is_free(name)
        return name


class TokenInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Token
    fields = readonly_fields = ("label", "created_at")
    max_num = 0


class ModeratingAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """What can be done to the players of the chosen rows. Actions run outside a transaction."""

    def players_in(self, rows: QuerySet[Any]) -> Iterable[Player]:
        return rows

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("accounts.change_player")

    @admin.action(description=_("Reset and lock the name"), permissions=["moderate"])
    def reset_names(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._to_each(request, rows, moderation.reset_name, gettext("Name reset and locked"))

    @admin.action(description=_("Ban the player"), permissions=["moderate"])
    def ban(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self._to_each(request, rows, moderation.ban, gettext("Banned"))

    def _to_each(
        self, request: HttpRequest, rows: QuerySet[Any], do: Callable[[Player], None], done: str
    ) -> None:
        for player in self.players_in(rows):
            if _is_staff(player):
                spared = gettext(
                    "%(name)s is staff. A superuser can change them on their own page."
                )
                self.message_user(
                    request, spared % {"name": isolated(player.name)}, messages.WARNING
                )
            else:
                do(player)
                self.log_change(request, player, done)
                self.message_user(request, f"{done}: {player.name}")


@admin.register(NameReport)
class NameReportAdmin(ModeratingAdmin):
    list_display = [
        "name",
        "kind",
        "present_player",
        "code",
        "reporter",
        "created_at",
        "closed_at",
    ]
    list_filter = [("closed_at", admin.EmptyFieldListFilter)]
    list_select_related = ["player", "reporter"]
    search_fields = ["name", "player__name", "=table"]
    ordering = ["-pk"]
    actions = ["reset_names", "delete_decks", "ban", "dismiss"]

    def players_in(self, rows: QuerySet[Any]) -> Iterable[Player]:
        return list(Player.objects.filter(pk__in=rows.values("player")))

    @admin.action(description=_("Reset the name"), permissions=["moderate"])
    def reset_names(self, request: HttpRequest, rows: QuerySet[NameReport]) -> None:
        given = list(rows.filter(kind__in=[NameReport.Kind.GIVEN, NameReport.Kind.GROUP]))
        super().reset_names(request, rows.filter(kind=NameReport.Kind.OWN))
        for report in given:
            moderation.reset_given_name(report)
            done = gettext("Name taken back")
            self.log_change(request, report, done)
            self.message_user(request, f"{done}: {report.name}")

    @admin.action(description=_("Delete the reported deck"), permissions=["moderate"])
    def delete_decks(self, request: HttpRequest, rows: QuerySet[NameReport]) -> None:
        for report in rows.filter(kind=NameReport.Kind.DECK).exclude(table=""):
            if _may_act_on(request, report.player):
                signals.deck_deletion_ordered.send(NameReport, code=report.table)
                report.refresh_from_db()  # The log must not keep the deck's name.
                self.log_change(request, report, gettext("Deck deleted"))
                self.message_user(request, gettext("Deck deleted"))

    @admin.display(description=_("code"), ordering="table")
    def code(self, report: NameReport) -> str:
        if report.kind != NameReport.Kind.DECK or not report.table:
            return report.table
        page = reverse("deck", args=[report.table])
        return format_html('<a href="{}">{}</a>', page, report.table)

    @admin.display(description=_("chosen by"))
    def present_player(self, report: NameReport) -> str | None:
        if report.player is None:
            return None
        page = reverse("admin:accounts_player_change", args=[report.player_id])
        return format_html('<a href="{}">{}</a>', page, report.player.name)

    @admin.action(description=_("Dismiss the report"), permissions=["moderate"])
    def dismiss(self, request: HttpRequest, rows: QuerySet[NameReport]) -> None:
        allowed = [report.pk for report in rows if _may_act_on(request, report.player)]
        rows.filter(pk__in=allowed, closed_at=None).update(closed_at=timezone.now())

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        """Whoever may delete a player may delete the reports that go with them."""
        may_delete = request.user.has_perm("accounts.delete_player")
        return may_delete and _may_act_on(request, obj and obj.player)


@admin.register(Player)
class PlayerAdmin(ModeratingAdmin):
    """The admin works inside a transaction, so whatever sends a signal waits for the commit."""

    form = PlayerForm
    inlines = [TokenInline]
    actions = ["reset_names", "ban"]
    list_display = ["name", "email", "is_guest", "is_active", "date_joined", "last_login"]
    list_filter = ["is_guest", "is_active", "name_locked", "is_staff"]
    search_fields = ["name", "username", "email"]
    ordering = ["-pk"]
    filter_horizontal = ["groups"]
    fields = [
        ("name", "name_locked", "email"),
        ("is_guest", "owner", "date_joined", "last_login"),
        ("is_active", "is_staff", "is_superuser"),
        "groups",
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        facts = ["is_guest", "owner", "date_joined", "last_login"]
        # An e-mail address is a key to its account, so it is guarded like the rights themselves.
        rights = ["email", "is_staff", "is_superuser", "groups"]
        return facts if _is_superuser(request) and obj and not obj.is_guest else facts + rights

    def has_add_permission(self, request: HttpRequest) -> bool:
        """People sign up on the site."""
        return False

    def has_change_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_change_permission(request, obj) and _may_act_on(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return super().has_delete_permission(request, obj) and _may_act_on(request, obj)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        transaction.on_commit(partial(players.announce_credentials, obj.pk))
        if "name" in form.changed_data:
            transaction.on_commit(partial(players.announce_name, obj))

    def delete_model(self, request: HttpRequest, obj: Player) -> None:
        transaction.on_commit(partial(players.delete, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> None:
        for player in queryset:
            self.delete_model(request, player)
