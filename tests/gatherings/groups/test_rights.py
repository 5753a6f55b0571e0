"""Who becomes a member, and what ends when somebody is removed or banned."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import moderation
from accounts.models import NameReport
from games import tables
from games.models import Game
from games.records import cleanup
from games.rules.actions import Configure, End, Start
from games.rules.refusals import Refused
from games.rules.table import Level
from gatherings.groups import membership
from gatherings.groups.board import marks
from gatherings.models import Group, Tournament
from tests.games.visitors import account, connect, guest, labels, words
from tests.gatherings.groups.support import finished, group_of, names, player, press_play, tally
from tests.gatherings.tournaments.support import Event

pytestmark = pytest.mark.usefixtures("runtime")


def remove(owner, group, visitor):
    owner.press("remove_member", group.code, member=group.members.get(player=visitor.id).pk)


def hold_tournament(organiser, group, *entrants):
    organiser.post(reverse("new_tournament"), {"group": group.code})
    tournament = Tournament.objects.latest("pk")
    for each in entrants:
        each.press("join_tournament", tournament.code)
    return tournament


def test_somebody_whom_the_host_removed_can_neither_keep_the_group_nor_get_into_it():
    ada, bully = guest("Ada"), guest("Bully")
    game = finished(ada, bully)
    rematch = tables.rematch(game.code, tables.person_of(player(ada)))
    tables.rematch(game.code, tables.person_of(player(bully)))
    ada.press("free_seat", rematch, seat=1)

    assert "Keep" not in bully.get(reverse("afterword", args=[game.code])).text
    bully.press("keep_group", game.code)
    assert not Group.objects.exists()
    ada.press("keep_group", game.code)
    bully.press("keep_group", game.code)
    assert names(Group.objects.get()) == ["Ada"]


@pytest.mark.parametrize("doing", ["waiting", "presenting", "playing"])
def test_a_removed_member_loses_the_groups_table_and_cannot_sit_down_again(doing):
    ada, bully = guest("Ada"), guest("Bully")
    group = group_of(ada, bully)
    code = press_play(bully, group)
    press_play(ada, group)
    if doing == "presenting":
        bully.press("stand_up", code)
    if doing == "playing":
        tables.act(code, Start(bully.id, Level.EASY))
    remove(ada, group, bully)
    assert "has removed you from this table" in words(bully.get(reverse("table", args=[code])))
    bully.press("join_table", code)

    table = tables.look(code)
    assert (table.is_host(ada.id), table.is_host(bully.id)) == (True, False)
    assert table.seat_of(bully.id) is None


def test_a_removed_member_has_no_part_in_a_rematch_until_allowed_back():
    ada, bully = guest("Ada"), guest("Bully")
    group = group_of(ada, bully)
    code = press_play(bully, group)
    press_play(ada, group)
    connect(code, ada, bully)
    tables.act(code, Start(bully.id, Level.EASY))
    tables.act(code, End(bully.id))
    remove(ada, group, bully)

    with pytest.raises(Refused):
        tables.rematch(code, tables.person_of(player(bully)))
    rematch = tables.rematch(code, tables.person_of(player(ada)))
    assert tables.look(rematch).is_host(ada.id)
    assert "Bully" not in labels(rematch)
    ada.press("forgive_member", group.code, member=group.memberships.get(removed=True).pk)
    bully.press("join_table", rematch)
    assert "Bully" in labels(rematch)


@pytest.mark.both_databases
def test_a_removed_member_is_out_of_the_groups_tournaments_and_runs_none():
    ada, bully, cat = guest("Ada"), guest("Bully"), guest("Cat")
    group = group_of(ada, bully, cat)
    theirs = hold_tournament(bully, group, bully, cat)
    remove(ada, group, bully)

    theirs.refresh_from_db()
    assert theirs.organiser_id == ada.id
    assert theirs.entry_of(bully.id).state == "removed"
    later = hold_tournament(ada, group)
    assert "removed you" in words(bully.press("join_tournament", later.code))
    assert not later.entrants.exists()


@pytest.mark.both_databases
def test_a_banned_owner_is_off_the_page_and_the_group_goes_on_without_them():
    bully, ada = guest("Bully"), guest("Ada")
    group = group_of(bully, ada)
    finished(bully, ada, group)
    tournament = hold_tournament(ada, group, bully, ada)
    before = marks([group.pk])
    moderation.ban(player(bully))

    assert marks([group.pk]) != before
    assert "Bully" not in ada.get(group.get_absolute_url()).text
    assert "Bully" not in ada.get(reverse("manage_group", args=[group.code])).text
    assert Group.objects.get().owner_id == ada.id
    assert "Bully" not in ada.get(f"/api/v1/tournaments/{tournament.code}").text


def test_a_second_tournament_does_not_hide_the_first():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    first = hold_tournament(ada, group)
    assert first.get_absolute_url() in bea.get(f"/tournaments/new/?group={group.code}").text
    second = hold_tournament(bea, group)
    page = ada.get(group.get_absolute_url())
    assert all(each.get_absolute_url() in page.text for each in (first, second))
    assert "Held by Bea" in words(page)


def test_a_heat_to_which_a_member_never_came_is_not_among_their_matches():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    finished(bea, ada, group)
    Game.objects.get().seats.filter(player=bea.id).update(awaited=True)
    assert tally(group) == [("Ada", 0, 1), ("Bea", 0, 0)]


def test_a_rated_match_is_played_out_by_a_member_who_is_removed():
    ada, bo = account("Ada"), account("Bo")
    group = group_of(ada, bo)
    code = press_play(ada, group)
    press_play(bo, group)
    tables.act(code, Configure(ada.id, 2, tables.look(code).setup._replace(rated=True)))
    connect(code, ada, bo)
    tables.act(code, Start(ada.id))
    remove(ada, group, bo)
    assert (names(group), tables.look(code).seat_of(bo.id)) == (["Ada"], 1)


@pytest.mark.parametrize("is_playing", [False, True])
def test_a_banned_member_does_not_hold_the_groups_table(is_playing):
    ada, bully = guest("Ada"), guest("Bully")
    group = group_of(ada, bully)
    code = press_play(bully, group)
    tables.act(code, Start(bully.id, Level.EASY)) if is_playing else press_play(ada, group)
    moderation.ban(player(bully))

    assert "Bully" not in ada.get(group.get_absolute_url()).text
    assert tables.look(press_play(ada, group)).is_host(ada.id)


def test_a_ban_neither_makes_an_owner_nor_lets_a_stranger_end_the_group():
    ada, bully = guest("Ada"), guest("Bully")
    group = group_of(ada, bully)
    member = group.members.get(player=bully.id).pk
    moderation.ban(player(bully))
    ada.press("hand_over_group", group.code, member=member)
    assert Group.objects.get().owner_id == ada.id

    moderation.ban(player(ada))
    guest("Stranger").press("leave_group", group.code)
    assert Group.objects.get().memberships.count() == 2


def test_whoever_leaves_takes_their_tournament_off_the_page():
    ada, bully = guest("Ada"), guest("Bully")
    group = group_of(ada, bully)
    hold_tournament(bully, group)
    assert "Held by Bully" in words(ada.get(group.get_absolute_url()))
    bully.press("leave_group", group.code)
    assert "Bully" not in words(ada.get(group.get_absolute_url()))


@pytest.mark.parametrize(("made_up", "counted"), [(False, 4), (True, 0)])
def test_the_standings_do_not_tell_who_is_behind_a_made_up_name(made_up, counted):
    event = Event(generated_names=made_up)
    group = membership.create("Class", event.organiser.player)
    Tournament.objects.update(group=group)
    for each in event.entrants:
        membership.join(group, each.player)
    event.start().play_heat()
    assert sum(matches for _name, _wins, matches in tally(group)) == counted


def test_a_report_of_a_groups_name_outlasts_the_idle_guest_who_gave_it():
    bully, ada = guest("Bully"), guest("Ada")
    group = group_of(bully, ada, name="Smelly")
    ada.post(f"{group.get_absolute_url()}names/", {"key": "", "seen": "Smelly"})
    bully.press("leave_group", group.code)
    cleanup.expire(timezone.now() + timedelta(days=8))
    report = NameReport.objects.get()
    assert report.player is None
    moderation.reset_given_name(report)
    assert Group.objects.get().name != "Smelly"
