from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts import likeness


def keep_capital_l(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Skeletons used to fold L to l, which a capital I also becomes."""
    players = apps.get_model("accounts", "Player").objects.using(schema_editor.connection.alias)
    accounts = list(players.filter(is_guest=False).values_list("pk", "name", "skeleton"))
    for key, name, old in accounts:
        if (new := likeness.skeleton(name)) != old:
            players.filter(pk=key).update(skeleton=new)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_token_form_id")]

    operations = [migrations.RunPython(keep_capital_l, migrations.RunPython.noop)]
