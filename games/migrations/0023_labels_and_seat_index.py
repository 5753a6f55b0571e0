import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_companions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="game",
            options={"verbose_name": "match", "verbose_name_plural": "matches"},
        ),
        migrations.AlterModelOptions(
            name="rating",
            options={"verbose_name": "rating", "verbose_name_plural": "ratings"},
        ),
        migrations.AlterModelOptions(
            name="seat",
            options={
                "ordering": ["number"],
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
            },
        ),
        migrations.RemoveIndex(
            model_name="seat",
            name="seats_at_a_table",
        ),
        migrations.AlterField(
            model_name="game",
            name="code",
            field=models.CharField(max_length=6, unique=True, verbose_name="code"),
        ),
        migrations.AlterField(
            model_name="game",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now, verbose_name="made"),
        ),
        migrations.AlterField(
            model_name="game",
            name="ended_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="ended"),
        ),
        migrations.AlterField(
            model_name="game",
            name="limit",
            field=models.PositiveSmallIntegerField(verbose_name="match length"),
        ),
        migrations.AlterField(
            model_name="game",
            name="public",
            field=models.BooleanField(default=False, verbose_name="public"),
        ),
        migrations.AlterField(
            model_name="game",
            name="rated",
            field=models.BooleanField(default=False, verbose_name="rated"),
        ),
        migrations.AlterField(
            model_name="game",
            name="size",
            field=models.PositiveSmallIntegerField(verbose_name="seats"),
        ),
        migrations.AlterField(
            model_name="game",
            name="started_at",
            field=models.DateTimeField(blank=True, null=True, verbose_name="started"),
        ),
        migrations.AlterField(
            model_name="game",
            name="status",
            field=models.CharField(
                choices=[
                    ("lobby", "Waiting"),
                    ("playing", "In play"),
                    ("finished", "Finished"),
                    ("abandoned", "Abandoned"),
                ],
                db_index=True,
                default="lobby",
                max_length=9,
                verbose_name="status",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="voided",
            field=models.BooleanField(default=False, verbose_name="voided"),
        ),
        migrations.AlterField(
            model_name="rating",
            name="matches",
            field=models.PositiveIntegerField(default=0, verbose_name="matches"),
        ),
        migrations.AlterField(
            model_name="rating",
            name="player",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="rating",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AlterField(
            model_name="rating",
            name="points",
            field=models.IntegerField(db_index=True, verbose_name="points"),
        ),
        migrations.AlterField(
            model_name="rating",
            name="wins",
            field=models.PositiveIntegerField(default=0, verbose_name="wins"),
        ),
        migrations.AlterField(
            model_name="seat",
            name="absent",
            field=models.BooleanField(default=False, verbose_name="absent at the end"),
        ),
        migrations.AlterField(
            model_name="seat",
            name="bot",
            field=models.CharField(
                blank=True,
                choices=[
                    ("easy", "Easy"),
                    ("medium", "Medium"),
                    ("hard", "Hard"),
                    ("expert", "Expert"),
                    ("master", "Master"),
                ],
                max_length=6,
                verbose_name="bot",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="by_token",
            field=models.BooleanField(default=False, verbose_name="by token"),
        ),
        migrations.AlterField(
            model_name="seat",
            name="name",
            field=models.CharField(blank=True, max_length=24, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="seat",
            name="number",
            field=models.PositiveSmallIntegerField(verbose_name="seat"),
        ),
        migrations.AlterField(
            model_name="seat",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("won", "Won"),
                    ("shared", "Shared win"),
                    ("lost", "Lost"),
                    ("abandoned", "Abandoned"),
                ],
                max_length=9,
                verbose_name="result",
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="place",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="position"),
        ),
        migrations.AlterField(
            model_name="seat",
            name="player",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="seats",
                to=settings.AUTH_USER_MODEL,
                verbose_name="player",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["game", "player", "place", "name", "twin", "bot", "alias", "awaited", "id"],
                name="seats_at_a_table",
            ),
        ),
    ]
