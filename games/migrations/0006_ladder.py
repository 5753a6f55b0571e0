from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_records_of_every_game"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="stage",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="Of the ladder.", null=True
            ),
        ),
    ]
