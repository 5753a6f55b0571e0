"""Released migrations use this, so it may never change."""

from typing import Any

from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class ForgetDatabaseDefaults(Operation):
    """Drops every `db_default` of an app from its models, and leaves the database alone.

    The defaults do no harm there, and SQLite would copy a whole table to drop each one.
    """

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        for (app, model), model_state in list(state.models.items()):
            for name, field in list(model_state.fields.items()):
                _, _, args, options = field.deconstruct()
                if app == app_label and "db_default" in options:
                    del options["db_default"]
                    state.alter_field(app, model, name, type(field)(*args, **options), True)

    def database_forwards(self, *args: Any) -> None:
        pass

    def database_backwards(self, *args: Any) -> None:
        pass
