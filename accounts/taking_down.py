"""The admin's list of something that players make, where it can be found and taken down."""

from functools import partial
from typing import Any, cast

from django.contrib import admin
from django.contrib.admin.models import DELETION, LogEntry
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import Player


class TakeDownAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """It shows only the columns of its list, and nothing of what belongs to a row."""

    ordering = ["-pk"]

    def take_down(self, row: Any) -> None:
        """Runs outside a transaction."""
        row.delete()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return any(request.user.has_perm(f"accounts.{may}_player") for may in ("change", "delete"))

    has_module_permission = has_delete_permission = has_view_permission

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_add_permission

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [str(each) for each in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        transaction.on_commit(partial(self.take_down, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        for row in queryset:
            self.delete_model(request, row)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        """By number, since the log is kept for good and the name may be why it was taken down."""
        reader = cast(Player, request.user)
        for row in queryset:
            what = f"{self.opts.verbose_name} {row.pk}"
            LogEntry.objects.create(user=reader, object_repr=what, action_flag=DELETION)
