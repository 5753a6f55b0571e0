"""What must not cost more for somebody who has played a lot."""

import pytest
from django.db import connection

from accounts import players
from games import receivers
from games.records import seat_labels
from tests.games.matches import Match, accounts, guest

pytestmark = pytest.mark.django_db(transaction=True)


def database_steps(do):
    """How many instructions SQLite runs."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    do()
    connection.connection.set_progress_handler(None, 1)
    return len(steps)


def test_choosing_a_face_does_not_go_through_the_history(runtime, monkeypatch):
    monkeypatch.setattr(receivers, "RECENT_SEATS", 2)
    (ada,) = accounts("Ada")

    def cost_after(matches, face):
        for _ in range(matches):
            Match(ada, "easy").catch(0)
        return database_steps(lambda: players.choose_face(ada, face))

    short, long = cost_after(3, face=1), cost_after(9, face=2)

    assert long < 1.1 * short


def test_a_new_name_is_numbered_in_every_batch_of_tables(monkeypatch):
    monkeypatch.setattr(seat_labels, "BATCH", 2)
    ada, bo = guest("Ada"), guest("Bo")
    for _ in range(3):
        Match(ada, bo).catch(0)

    players.rename(ada, "Bo")

    assert [seat.label for seat in ada.seats.all()] == ["Bo (2)"] * 3
