from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_companions"),
    ]

    operations = [
        migrations.AddField(
            model_name="namereport",
            name="mailed_at",
            field=models.DateTimeField(editable=False, help_text="To the staff.", null=True),
        ),
    ]
