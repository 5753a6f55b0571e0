"""No name that a deleted player went by stays at a table or in a record."""

from importlib import import_module

import pytest
from django.db import connection
from django.utils import timezone

from accounts import players
from games import tables
from games.models import Seat
from games.rules.actions import End
from tests.games.matches import Match, accounts, guest
from tests.games.records.test_live_record import begin

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def recorded(code):
    return [seat.name for seat in Seat.objects.filter(game__code=code)]


def live(code):
    return [seat and seat.name for seat in tables.look(code).seats]


def test_a_guests_name_goes_with_the_account_that_they_logged_in_to():
    (ada, cy, di), bo = accounts("Ada", "Cy", "Di"), guest("Bo")
    alone, both = Match(cy, bo).catch(0), Match(cy, bo, ada, di, "easy").catch(0)
    bot = recorded(both.code)[4]
    players.merge(bo, ada)
    players.delete(di)
    assert recorded(both.code) == ["Cy", "Bo", "Ada", "", bot]

    players.delete(ada)
    assert recorded(alone.code) == ["Cy", ""]
    assert recorded(both.code) == ["Cy", "", "", "", bot]


def test_a_guests_name_goes_with_the_account_that_they_signed_up_for():
    bo = guest("Bo")
    match = Match(guest("Cy"), bo).catch(0)
    players.delete(players.sign_up(bo, "Ada", "a quiet pillow", ""))
    assert recorded(match.code) == ["Cy", ""]


@pytest.mark.parametrize("is_over", [False, True])
def test_the_seat_left_as_a_guest_loses_its_name_at_a_live_table_too(runtime, is_over):
    (ada, cy, di), bo = accounts("Ada", "Cy", "Di"), guest("Bo")
    code = begin(*map(tables.person_of, (cy, bo, ada, di))).code
    if is_over:
        tables.act(code, End(cy.pk))
    players.merge(bo, ada)
    players.delete(di)
    assert live(code) == recorded(code) == ["Cy", "Bo", "Ada", ""]

    players.delete(ada)
    assert live(code) == recorded(code) == ["Cy", "", "", ""]


def test_a_rematch_of_a_rebuilt_table_has_no_seat_for_those_who_are_gone(runtime):
    (ada, cy, di), bo = accounts("Ada", "Cy", "Di"), guest("Bo")
    match = Match(ada, bo, cy, di).catch(0)
    players.merge(bo, ada)
    players.delete(di)
    assert live(tables.rematch(match.code, tables.person_of(ada))) == ["Ada", None, "Cy", None]


def test_a_waiting_room_that_the_store_has_lost_frees_the_seats_of_those_who_are_gone(runtime):
    (ada, cy, di), bo = accounts("Ada", "Cy", "Di"), guest("Bo")
    first, second = (Match(*pair, start=False, at=timezone.now()) for pair in [(bo, ada), (di, cy)])
    players.merge(bo, ada)
    players.delete(di)
    assert (live(first.code), live(second.code)) == ([None, "Ada"], [None, "Cy"])


def test_a_number_goes_at_a_live_table_and_in_its_record(runtime):
    first, second = guest("Anna"), guest("Anna")
    code = begin(*map(tables.person_of, (first, second))).code
    players.rename(first, "Cy")
    for seats in tables.look(code).seats, Seat.objects.all():
        assert [seat.label for seat in seats] == ["Cy", "Anna"]


class TestSeatsThatTheFirstReleaseLeftWithoutALink:
    def match_with_one(self, *others):
        bo = guest("Bo")
        match = Match(bo, *others, "easy").catch(0)
        bo.delete()
        return match

    def test_they_lose_their_name_with_any_player_of_the_match(self):
        ada, cy = accounts("Ada", "Cy")
        hers, other = self.match_with_one(ada), self.match_with_one(cy)
        players.delete(ada)
        assert (recorded(hers.code)[:2], recorded(other.code)[:2]) == (["", ""], ["Bo", "Cy"])

    def test_the_upgrade_removes_the_names_that_have_outlived_a_player(self):
        ada, cy = accounts("Ada", "Cy")
        hers, other = self.match_with_one(ada, cy), self.match_with_one(cy)
        bot = recorded(hers.code)[3]
        ada.seats.update(player=None, name="")
        migration = import_module("games.migrations.0007_seats_left_as_a_guest")
        with connection.cursor() as cursor:
            cursor.execute(migration.REMOVE_SURVIVING_NAMES)
        assert recorded(hers.code) == ["", "", "Cy", bot]
        assert recorded(other.code)[:2] == ["Bo", "Cy"]
