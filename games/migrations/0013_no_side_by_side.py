from django.db import migrations

from accounts.migrations._operations import ForgetDatabaseDefaults


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_locks_names_and_void_matches"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="ratingchange",
            name="outdated_changes",
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="unplaced_winners",
        ),
        ForgetDatabaseDefaults(),
    ]
