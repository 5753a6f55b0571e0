from django.db import migrations

from accounts.migrations._operations import ForgetDatabaseDefaults


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_reports_and_locked_names"),
    ]

    operations = [
        ForgetDatabaseDefaults(),
    ]
