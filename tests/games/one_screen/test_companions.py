"""A companion as a player of their own, who follows their owner."""

import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import companions, moderation, players, streaming, tokens
from accounts.guests import create_guest
from accounts.models import Player
from games import tables
from games.models import Game, Seat
from games.records import cleanup, restoring
from games.rules.actions import End, Join, Start
from games.rules.setup import Setup
from games.rules.table import Level, Timing
from games.tables.companions import seat
from gatherings.groups import membership
from gatherings.groups.standings import standings
from gatherings.models.groups import GroupTable
from tests.games.visitors import Visitor, errors, guest, labels, words


@pytest.fixture
def ada(runtime):
    return create_guest("Ada", "")


def table_of(host, *names, seats=3, **setup):
    code = tables.open_table(tables.person_of(host), [None] * (seats - 1), Setup(**setup))
    for name in names:
        seat(code, host, name, "")
    return code


def names_of(owner):
    return sorted(owner.companions.values_list("name", flat=True))


def test_the_route_seats_a_companion_once_and_makes_none_that_it_refuses(ada, client):
    def join(code, player, name):
        headers = {"Authorization": f"Bearer {tokens.issue(player)}"}
        response = client.post(
            f"/api/v1/tables/{code}/join", {"companion": name}, "application/json", headers=headers
        )
        return response.status_code, response.json().get("error", {}).get("code") or response.json()

    code, eve = table_of(ada, seats=2), create_guest("Eve", "")
    assert join(code, eve, "Cy") == (403, "not_seated")
    assert join(code, ada, " ") == (400, "invalid")
    assert join(code, ada, "Bo") == join(code, ada, " bo ") == (200, {"seat": 1})
    assert join(code, ada, "Cy") == (409, "table_full")
    assert join(table_of(ada, public=True), ada, "Cy") == (409, "private_only")
    assert (names_of(ada), names_of(eve)) == (["Bo"], [])

    for number in range(11):
        companions.find_or_add(ada, f"Cousin {number}", "")
    assert join(table_of(ada), ada, "Cy") == (409, "too_many_companions")
    assert join(table_of(ada), ada, "Bo") == (200, {"seat": 1})


def test_a_table_that_is_rebuilt_from_its_record_has_the_same_screens(ada):
    code = table_of(ada, "Bo")
    tables.act(code, Start(ada.pk, Level.EASY))
    rebuilt, _version = restoring.restore(code, Timing(), 0, 0)
    assert [each.owner for each in rebuilt.seats] == [None, ada.pk, None]


def test_coming_late_to_a_rematch_takes_the_whole_screen_back_from_the_bots(ada):
    gran = create_guest("Gran", "")
    code = table_of(gran)
    tables.act(code, Join(tables.person_of(ada)))
    seat(code, ada, "Bo", "")
    tables.act(code, Start(gran.pk))
    tables.act(code, End(gran.pk))
    again = tables.rematch(code, tables.person_of(gran))
    assert [each.bot for each in tables.act(again, Start(gran.pk)).seats[1:]] == ["medium"] * 2
    tables.rematch(code, tables.person_of(ada))
    assert (labels(again), tables.look(again).screen_of(1)) == (["Gran", "Ada", "Bo"], [1, 2])


def test_logging_in_hands_companions_over_and_joins_namesakes(ada):
    account = Player.objects.create_user("Mum")
    her_bo = companions.find_or_add(account, "bo", "")
    code = table_of(ada, "Bo", "Cy")
    players.merge(ada, account)
    assert names_of(account) == ["Cy", "bo"]
    table = tables.look(code)
    assert (table.seat_of(her_bo.pk), table.companions_of(account.pk)) == (1, [1, 2])


def test_companions_are_in_the_download_and_go_with_their_owner(ada):
    code = table_of(ada, "Bo")
    tables.act(code, Start(ada.pk, Level.EASY))
    data = json.loads("".join(streaming._json_texts(players.export(ada))))
    [bo] = data["companions"]
    assert (bo["account"]["name"], [each["code"] for each in bo["matches"]]) == ("Bo", [code])
    assert "Bo, who plays on your screen" in players.belongings(ada)
    players.delete(ada)
    assert not Player.objects.exists()
    assert set(Seat.objects.filter(bot="").values_list("name", flat=True)) == {""}
    assert labels(code)[:2] == ["", ""]


def test_a_companion_expires_only_with_their_owner(ada):
    account = Player.objects.create_user("Mum")
    for owner in (ada, account):
        companions.find_or_add(owner, f"{owner}'s", "")
    cleanup.expire(timezone.now() + timedelta(days=8))
    assert sorted(map(str, Player.objects.all())) == ["Mum", "Mum's"]


def test_banning_a_companion_bans_whoever_added_them(ada):
    moderation.ban(companions.find_or_add(ada, "Bo", ""))
    assert not Player.objects.get(pk=ada.pk).is_active


def test_only_the_owner_renames_and_removes_a_companion(ada):
    code = table_of(ada, "Bo", "Cy")
    bo, owner, eve = ada.companion_called("Bo"), Visitor(ada), guest("Eve")
    change, remove = (reverse(f"{verb}_companion", args=[bo.pk]) for verb in ("change", "remove"))
    assert change in owner.get(reverse("account")).text
    assert eve.post(change, {"name": "Zed"}).status_code == 404
    eve.post(remove)
    assert "already have" in errors(owner.post(change, {"name": "CY"}))["name"]
    owner.post(change, {"name": "Bob", "face": 7})
    assert (labels(code), tables.look(code).seat(1).face) == (["Ada", "Bob", "Cy"], 7)
    assert "Remove Bob" in words(owner.get(remove))
    owner.post(remove)
    assert (labels(code), names_of(ada)) == (["Ada", None, "Cy"], ["Cy"])


def test_a_companion_who_has_played_has_a_line_in_the_groups_standings(ada):
    group, code = membership.create("The Rossis", ada), table_of(ada, "Bo")
    companions.find_or_add(ada, "Cy", "")
    GroupTable.objects.create(group=group, game=Game.objects.get(code=code))
    Game.objects.update(status=Game.Status.FINISHED)
    Seat.objects.filter(name="Bo").update(won=True)
    lines = [(line.player.name, line.matches, line.wins) for line in standings(group)]
    assert lines == [("Bo", 1, 1), ("Ada", 1, 0)]
