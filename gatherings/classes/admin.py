from django.contrib import admin

from accounts.taking_down import TakeDownAdmin
from gatherings.classes import roster
from gatherings.classes.models import SchoolClass


@admin.register(SchoolClass)
class ClassAdmin(TakeDownAdmin):
    list_display = ["name", "teacher", "created_at"]
    search_fields = ["name", "=code", "teacher__name"]
    view_on_site = False  # Only its teacher can open it.

    def take_down(self, row: SchoolClass) -> None:
        roster.delete(row)
