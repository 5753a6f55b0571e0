from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_members_only"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="screen",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="For a companion, the seat whose screen they shared.",
                null=True,
            ),
        ),
    ]
