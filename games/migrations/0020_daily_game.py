from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_decks_at_a_table"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="day",
            field=models.DateField(blank=True, help_text="Of the daily game.", null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="deals_seen",
            field=models.PositiveSmallIntegerField(
                default=0,
                help_text="Of a daily game's unfinished round. A rebuilt table deals the next.",
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="practice",
            field=models.BooleanField(
                default=False, help_text="Not the try that counts for its day."
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("day__isnull", False)), fields=["day"], name="daily_games"
            ),
        ),
    ]
