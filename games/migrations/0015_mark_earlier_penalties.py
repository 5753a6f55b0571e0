"""Earlier releases stored a penalty for button mashing as if it were a measured time."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q

PENALTY_MS, FALSE_CALLS = 1000, 3


def mark_penalties(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    reactions = apps.get_model("games", "Reaction").objects.using(schema_editor.connection.alias)
    penalties = reactions.filter(
        Q(milliseconds=PENALTY_MS) | Q(late_ms=PENALTY_MS),
        false_calls__gte=FALSE_CALLS,
        stood_in=False,
        round__game__no_drumming=True,
    )
    penalties.update(penalised=True)
    for reaction in list(penalties):
        seat = reaction.seat
        is_quiet = seat.game.signal == "quiet" and reaction.round.opener is not None
        column = "quiet_times" if is_quiet else "times"
        times = getattr(seat, column).split()
        if str(PENALTY_MS) in times:
            times.remove(str(PENALTY_MS))
        setattr(seat, column, " ".join(times))
        if seat.quickest_ms == PENALTY_MS:
            seat.quickest_ms = None
        seat.save(update_fields=[column, "quickest_ms"])


class Migration(migrations.Migration):
    dependencies = [("games", "0014_penalties_and_spare_deals")]

    operations = [migrations.RunPython(mark_penalties, migrations.RunPython.noop)]
