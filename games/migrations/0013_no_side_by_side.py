from django.db import migrations, models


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
        # The database keeps its defaults, which do no harm: SQLite would copy a table for each.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="game",
                    name="ending",
                    field=models.CharField(default="limit", max_length=16),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="false_call",
                    field=models.CharField(default="free", max_length=16),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="locked",
                    field=models.BooleanField(default=False, help_text="By the host."),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="passing",
                    field=models.CharField(default="turns", max_length=16),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="preset",
                    field=models.CharField(default="sleep", max_length=16, verbose_name="game"),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="reserved_by",
                    field=models.CharField(
                        blank=True,
                        default="",
                        help_text="The path of the page that gave out its seats.",
                        max_length=40,
                    ),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="screened",
                    field=models.BooleanField(
                        default=False, help_text="Private, but its people met as strangers."
                    ),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="signal",
                    field=models.CharField(default="loud", max_length=16),
                ),
                migrations.AlterField(
                    model_name="game",
                    name="voided",
                    field=models.BooleanField(
                        default=False, help_text="By an operator: it counts for no rating."
                    ),
                ),
                migrations.AlterField(
                    model_name="ratingchange",
                    name="by_places",
                    field=models.BooleanField(
                        default=True, help_text="Off if 1.0.0 rated it: it is then rated again."
                    ),
                ),
                migrations.AlterField(
                    model_name="reaction",
                    name="had_four",
                    field=models.BooleanField(default=False, help_text="As the race opened."),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="false_call",
                    field=models.BooleanField(default=False),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="format",
                    field=models.PositiveSmallIntegerField(
                        choices=[
                            (1, "Only the cards, passed by turns"),
                            (2, "The seat and the card of each move"),
                        ],
                        default=1,
                    ),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="movers",
                    field=models.TextField(blank=True, default="", help_text="A digit a move."),
                ),
                migrations.AlterField(
                    model_name="round",
                    name="sat_out",
                    field=models.CharField(
                        blank=True, default="", help_text="A digit a seat.", max_length=8
                    ),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="alias",
                    field=models.BooleanField(
                        default=False, help_text="The name does not follow the player's."
                    ),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="awaited",
                    field=models.BooleanField(
                        default=False, help_text="Has yet to come to this table."
                    ),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="face",
                    field=models.PositiveSmallIntegerField(default=0),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="fours",
                    field=models.PositiveSmallIntegerField(default=0),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="head_start_ms",
                    field=models.PositiveSmallIntegerField(default=0),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="points",
                    field=models.PositiveSmallIntegerField(default=0),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="preset",
                    field=models.CharField(default="sleep", max_length=16, verbose_name="game"),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="quiet_times",
                    field=models.TextField(
                        blank=True, default="", help_text="Those to a quiet sign, kept apart."
                    ),
                ),
            ]
        ),
    ]
