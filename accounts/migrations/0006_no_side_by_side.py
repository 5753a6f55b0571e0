from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_reports_and_locked_names"),
    ]

    operations = [
        # The database keeps its defaults, which do no harm: SQLite would copy a table for each.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="player",
                    name="face",
                    field=models.PositiveSmallIntegerField(default=0, help_text="0 until chosen."),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="former_username",
                    field=models.CharField(
                        blank=True,
                        db_index=True,
                        default="",
                        editable=False,
                        help_text="Still logs in, after an operator has reset the name.",
                        max_length=432,
                    ),
                ),
                migrations.AlterField(
                    model_name="player",
                    name="name_locked",
                    field=models.BooleanField(default=False, verbose_name="name locked"),
                ),
            ]
        ),
    ]
