"""Finding matches by an opponent's name, and names in other scripts."""

import pytest
from django.urls import reverse

from games.history.own_matches import HistoryFilter
from gatherings.groups import membership
from tests.games.matches import Match, guest
from tests.games.visitors import Visitor

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def found(player, typed):
    return {seat.game.code for seat in HistoryFilter({"opponent": typed}).seats_of(player)}


@pytest.mark.parametrize(
    ("name", "typed"), [("Łucja", "lucja"), ("Søren", "soren"), ("Lucja", "Łuc"), ("Саша", "саш")]
)
def test_a_name_is_found_without_its_special_letters(name, typed):
    ada = guest("Ada")
    Match(ada, guest("Bo")).catch(0)
    assert {Match(ada, guest(name)).catch(0).code} == found(ada, typed)


def test_a_namesake_is_found_as_the_page_shows_them():
    ada = guest("Ada")
    one = Match(ada, guest("Anna")).catch(0).code
    two = Match(ada, guest("Anna"), guest("Anna")).catch(0).code
    assert found(ada, "Anna (2)") == found(ada, "anna(2") == {two}
    assert found(ada, "Anna") == {one, two}


@pytest.mark.usefixtures("runtime")
def test_a_name_in_a_title_keeps_its_own_direction():
    group = membership.create("כיתה 3!", guest("Ada"))
    assert "<title>\u2068כיתה 3!\u2069" in Visitor().get(reverse("group", args=[group.code])).text
