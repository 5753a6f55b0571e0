import pytest

from accounts import players
from games.rules.actions import HandOverSeat
from games.rules.table import Person
from tests.games.matches import Match, guest

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture
def match():
    return Match(guest("Bo"), guest("Anna"), guest("anna")).catch(0)


def labels(match):
    return [seat.label for seat in match.game.seats.all()]


@pytest.mark.parametrize(
    ("seat", "name", "expected"),
    [
        (2, "Cy", ["Bo", "Anna", "Cy"]),
        (1, "Cy", ["Bo", "Cy", "anna"]),
        (2, "ANNA", ["Bo", "Anna", "ANNA (2)"]),
        (0, "Anna", ["Anna (2)", "Anna", "anna (3)"]),
    ],
)
def test_only_namesakes_are_numbered_after_a_rename(match, seat, name, expected):
    players.rename(match.players[seat], name)

    assert labels(match) == expected


def test_a_namesake_of_a_deleted_player_needs_no_number(match):
    players.delete(match.players[1])

    assert labels(match) == ["Bo", "Former player", "anna"]


def test_a_rename_during_the_match_reaches_its_record():
    first, second = guest("Anna"), guest("Anna")
    match = Match(first, second).act(HandOverSeat(first.pk, Person(first.pk, "Cy", True)))

    assert labels(match.catch(0)) == ["Cy", "Anna"]
