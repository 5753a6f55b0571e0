"""Earlier releases put a heat in the history and the stats of somebody who never came to it."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def leave_them_out(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    seats.filter(awaited=True).update(played_at=None)


class Migration(migrations.Migration):
    dependencies = [("games", "0015_mark_earlier_penalties")]

    operations = [migrations.RunPython(leave_them_out, migrations.RunPython.noop)]
