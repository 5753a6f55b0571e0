from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0022_companions"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="seat",
            name="seats_at_a_table",
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["game", "player", "place", "name", "twin", "bot", "alias", "awaited", "id"],
                name="seats_at_a_table",
            ),
        ),
    ]
