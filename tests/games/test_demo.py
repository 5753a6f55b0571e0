import re
from io import StringIO

import pytest
from django.contrib.auth import authenticate
from django.core.management import CommandError, call_command

from games.models import Game, Rating, Round
from games.records import restoring
from games.rules.cards import has_four_of_a_kind
from tests.games.matches import accounts

pytestmark = pytest.mark.django_db


def test_it_plays_whole_matches_by_the_rules_and_leaves_real_accounts_alone():
    (real,) = accounts("Owl")

    call_command("demo", matches=4, seed=1, stdout=(output := StringIO()))

    assert [game.status for game in Game.objects.all()] == ["finished"] * 4
    assert {game.preset for game in Game.objects.all()} == {"sleep", "pig", "spoons", "donkey"}
    for stored in Round.objects.exclude(opener=None):
        cards = restoring.finished_round(stored).cards
        assert has_four_of_a_kind(cards.hands[stored.opener])
    assert Rating.objects.exists()
    assert not real.seats.exists()
    name, password = re.search(r'"(.+)" with the password (.+)', output.getvalue()).groups()
    assert authenticate(username=name, password=password).seats.exists()


def test_a_count_out_of_range_is_refused():
    with pytest.raises(CommandError, match="from 1 to 10000"):
        call_command("demo", matches=0)
