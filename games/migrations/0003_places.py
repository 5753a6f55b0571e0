from django.db import migrations

# Every match so far was Sleep, in which fewer catches place higher.
PLACE_FINISHED_MATCHES = """
    UPDATE games_seat SET place = 1 + (
        SELECT COUNT(*) FROM games_seat other
        WHERE other.game_id = games_seat.game_id AND other.caught < games_seat.caught
    )
    WHERE game_id IN (SELECT id FROM games_game WHERE status = 'finished')
"""


class Migration(migrations.Migration):
    dependencies = [("games", "0002_more_games")]

    operations = [migrations.RunSQL(PLACE_FINISHED_MATCHES, migrations.RunSQL.noop)]
