from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_no_side_by_side"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="spare_deals",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Left for a lost connection. Empty for no limit.", null=True
            ),
        ),
        migrations.AddField(
            model_name="reaction",
            name="penalised",
            field=models.BooleanField(
                default=False,
                help_text="Its time is the penalty for button mashing, and was not measured.",
            ),
        ),
    ]
