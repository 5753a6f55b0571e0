import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_reported_decks"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="owner",
            field=models.ForeignKey(
                editable=False,
                help_text="Of a companion: see `accounts.companions`.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="companions",
                to=settings.AUTH_USER_MODEL,
                verbose_name="added by",
            ),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.CheckConstraint(
                condition=models.Q(("owner", None), ("is_guest", True), _connector="OR"),
                name="a_companion_is_a_guest",
            ),
        ),
    ]
