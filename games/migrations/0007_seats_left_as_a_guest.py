from django.db import migrations, models

# No link was kept, so wherever a player was deleted, a guest's ownerless seat may have been theirs.
REMOVE_SURVIVING_NAMES = """
    UPDATE games_seat SET name = ''
    WHERE player_id IS NULL AND bot = '' AND name <> '' AND game_id IN (
        SELECT game_id FROM games_seat WHERE player_id IS NULL AND bot = '' AND name = ''
    )
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0006_ladder")]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="same_person_as",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="The seat of the account that its guest logged in to.",
                null=True,
            ),
        ),
        migrations.RunSQL(REMOVE_SURVIVING_NAMES, migrations.RunSQL.noop),
    ]
