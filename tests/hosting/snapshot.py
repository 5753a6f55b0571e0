"""A site's contents as JSON, for comparing. Run as `python -m tests.hosting.snapshot KIND`."""

import json
import os
import sys

import django
from django.apps import apps

from tests.support.server import manage


def take(kind, **settings):
    """`rows` or `matches` of the site that these settings name."""
    return json.loads(manage(kind, program=[sys.executable, "-m", __name__], **settings))


def rows():
    return {
        model._meta.db_table: sorted(map(repr, model._base_manager.values_list()))
        for model in apps.get_models(include_auto_created=True)
    }


def matches():
    """What every later release must still make of the rows: above all, each round's replay."""
    from games.models import Game
    from games.records.replays import frames_of

    def replay(stored, seats):
        frames = frames_of(stored, seats, None)
        dealt, last = (" | ".join(map(" ".join, frames[at].hands)) for at in (0, -1))
        return {"passes": stored.passes, "caught": stored.caught, "dealt": dealt, "last": last}

    return {
        game.code: {
            "status": game.status,
            "seats": [[seat.label, seat.caught, seat.won] for seat in game.seats.all()],
            "rounds": [replay(stored, list(game.seats.all())) for stored in game.rounds.all()],
        }
        for game in Game.objects.order_by("code")
    }


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    print(json.dumps({"rows": rows, "matches": matches}[sys.argv[1]]()))
