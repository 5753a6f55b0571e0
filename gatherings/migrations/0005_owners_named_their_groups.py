from typing import Any

from django.db import migrations, models


def credit_owners(apps: Any, schema_editor: Any) -> None:
    """Earlier releases did not note who chose a group's name. Only an owner could."""
    groups = apps.get_model("gatherings", "Group").objects.using(schema_editor.connection.alias)
    groups.update(named_by=models.F("owner"))


class Migration(migrations.Migration):
    dependencies = [("gatherings", "0004_who_gave_a_name")]

    operations = [migrations.RunPython(credit_owners, migrations.RunPython.noop)]
