"""A player's public page is for those on the leaderboard, and says nothing of when they play."""

import re

import pytest
from django.urls import reverse

from accounts import decency
from accounts.models import Player
from tests.games.matches import OPENS, Match, accounts
from tests.games.visitors import Visitor
from tests.gatherings.tournaments.support import Event, Program

pytestmark = pytest.mark.django_db


def statuses(player):
    page, report = (reverse(name, args=[player.pk]) for name in ("player_stats", "report_player"))
    return Visitor().get(page).status_code, Visitor().post(report).status_code


def test_only_somebody_on_the_leaderboard_has_one():
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    Match(ada, bo, rated=True).catch(1)
    casual = Visitor().get(reverse("match", args=[Match(ada, cy).catch(1).code])).text

    assert statuses(ada) == (200, 302)
    assert statuses(cy) == statuses(Player.objects.create_superuser("Root")) == (404, 404)
    assert re.findall(r"/players/(\d+)/", casual) == [str(ada.pk)]


def test_it_has_no_time_of_day_and_no_exact_reaction_time():
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    Match(ada, bo, cy, rated=True).round(317, OPENS, 900)
    Match(ada, bo, cy, rated=True).round(317, OPENS, 900)
    address = reverse("player_stats", args=[ada.pk])
    east, west = Visitor(), Visitor()
    east.cookies["sleep_timezone"] = "Pacific/Kiritimati"
    west.cookies["sleep_timezone"] = "Pacific/Pago_Pago"

    page = east.get(address).text
    dates = re.findall(r"<time .*?</time>", page)
    assert dates
    assert not re.search(r"\d:\d\d", "".join(dates))
    # Asking from one zone after another would find the hour at which the date changes.
    assert dates == re.findall(r"<time .*?</time>", west.get(address).text)
    assert "0.317" not in page
    assert "0.317" in Visitor(ada).get(reverse("stats")).text


def test_its_player_can_switch_it_off_and_on():
    ada, bo = accounts("Ada", "Bo")
    code = Match(ada, bo, rated=True).catch(1).code
    own = Visitor(ada)

    page = own.post(reverse("set_public_page"), {"public": "no"}, follow=True)
    assert statuses(ada) == (404, 404)
    assert ">Ada<" not in Visitor().get(reverse("leaderboard")).text
    assert f"/players/{ada.pk}/" not in Visitor().get(reverse("match", args=[code])).text
    assert f"<dd>{ada.rating.points}</dd>" in page.text

    own.post(reverse("set_public_page"), {"public": "yes"})
    assert statuses(ada) == (200, 302)


def test_a_cover_cannot_be_worked_out_from_an_id(settings):
    def covers():
        return [decency.replacement_name("shit", key) for key in range(5)]

    here = covers()
    settings.SECRET_KEY = "that of another site"
    assert covers() != here


def test_a_generated_name_does_not_wear_its_players_face(runtime):
    event = Event(0, generated_names=True)
    for _ in range(8):
        pupil = Program("Pupil")
        Player.objects.filter(pk=pupil.player.pk).update(face=9)
        event.ask(pupil, "join")
    assert {line["face"] for line in event.seen()["standings"]} != {9}
