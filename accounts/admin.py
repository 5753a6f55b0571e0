"""Players in Django's admin."""

from functools import partial
from typing import Any

import allauth.account.admin  # noqa: F401 (registers the model that is taken out below)
from allauth.account.models import EmailAddress
from django import forms
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.generic import RedirectView

from accounts import players
from accounts.forms import NameField
from accounts.models import Player, Token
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


@admin.register(Player)
class PlayerAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The admin works inside a transaction, so whatever sends a signal waits for the commit."""

    form = PlayerForm
    inlines = [TokenInline]
    list_display = ["name", "email", "is_guest", "is_active", "date_joined", "last_login"]
    list_filter = ["is_guest", "is_active", "is_staff"]
    search_fields = ["name", "username", "email"]
    ordering = ["-pk"]
    filter_horizontal = ["groups"]
    fields = [
        ("name", "email"),
        ("is_guest", "date_joined", "last_login"),
        ("is_active", "is_staff", "is_superuser"),
        "groups",
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[str]:
        facts = ["is_guest", "date_joined", "last_login"]
        # An e-mail address is a key to its account, so it is guarded like the rights themselves.
        rights = ["email", "is_staff", "is_superuser", "groups"]
        may_grant = isinstance(request.user, Player) and request.user.is_superuser
        return facts if may_grant and obj and not obj.is_guest else facts + rights

    def has_add_permission(self, request: HttpRequest) -> bool:
        """People sign up on the site."""
        return False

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
