from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games import tables
from games.models import Game
from games.rules.actions import Configure, End, SetLock, Start
from games.rules.setup import setup_for
from games.rules.table import Level
from gatherings.groups import tables as group_tables
from gatherings.groups.board import marks
from gatherings.groups.standings import standings, todays
from gatherings.models import Group, GroupTable, Tournament
from tests.games.matches import Match
from tests.games.visitors import account, guest, labels, words
from tests.gatherings.groups.support import (
    finished,
    group_of,
    names,
    play_out,
    player,
    press_play,
    tally,
)

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.mark.both_databases
def test_members_who_press_play_at_once_get_one_table():
    members = [guest(name) for name in ("Ada", "Bea", "Cat", "Dan")]
    group, together = group_of(*members), Barrier(4)

    def press(person):
        together.wait()
        try:
            return group_tables.play(group, person)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        (code,) = set(pool.map(press, [tables.person_of(player(each)) for each in members]))
    assert sorted(labels(code)) == ["Ada", "Bea", "Cat", "Dan"]
    assert Game.objects.count() == 1


def test_play_seats_only_whoever_presses_it_and_a_latecomer_watches():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    code = press_play(ada, group)
    assert labels(code) == ["Ada", None, None, None]
    assert "A table is open" in words(bea.get(group.get_absolute_url()))
    assert "The Rossis A table is open" in words(bea.get("/"))

    tables.act(code, Start(ada.id, Level.EASY))
    assert "A match is on" in words(bea.get(group.get_absolute_url()))
    assert press_play(bea, group) == code
    assert "Bea" not in labels(code)


def test_the_next_table_has_the_last_setup_but_is_never_public():
    ada, bea, cat = guest("Ada"), guest("Bea"), guest("Cat")
    group = group_of(ada, bea, cat)
    first, pig = press_play(ada, group), setup_for("pig", limit=2)
    tables.act(first, Configure(ada.id, 3, pig._replace(public=True)))
    tables.act(first, Start(ada.id, Level.HARD))
    tables.act(first, End(ada.id))

    second = tables.look(press_play(bea, group))
    assert (second.setup, second.listed) == (pig, False)
    assert [seat.bot for seat in second.seats] == [None, "hard", "hard"]
    press_play(cat, group)
    assert labels(second.code)[:2] == ["Bea", "Cat"], "a bot gives way to a member"


def test_a_rated_setup_is_kept_only_while_every_member_could_play_it():
    ada, bea = account("Ada"), account("Bea")
    group = group_of(ada, bea)
    finished(ada, bea, group, rated=True)
    code = press_play(ada, group)
    assert tables.look(code).setup.rated
    ada.press("leave_table", code)
    (cat := guest("Cat")).press("join_group", group.code)
    assert not tables.look(press_play(cat, group)).setup.rated


def test_a_match_that_everybody_walked_away_from_does_not_hold_the_group_up():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    code = press_play(ada, group)
    tables.act(code, Start(ada.id, Level.EASY))
    Game.objects.update(active_at=timezone.now() - timedelta(minutes=31))
    assert labels(press_play(bea, group)) == ["Bea", "Dormouse", "Sloth", "Koala"]


def test_that_wait_is_no_longer_after_the_clock_is_set_back(monkeypatch):
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    tables.act(press_play(ada, group), Start(ada.id, Level.EASY))
    Game.objects.update(status="playing", active_at=timezone.now() - timedelta(minutes=31))
    earlier = timezone.now() - timedelta(hours=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    assert group_tables.present_table(group) is None


@pytest.mark.both_databases
@pytest.mark.parametrize("bar", ["locked", "full", "rated", None])
def test_a_forgotten_lobby_stays_the_groups_only_if_anybody_can_sit_there(bar):
    ada, bea, cat = account("Ada"), account("Bea"), guest("Cat")
    group = group_of(ada, bea, cat)
    code = press_play(ada, group)
    press_play(bea, group)
    tables.act(code, Configure(ada.id, 2 if bar == "full" else 3, setup_for(rated=bar == "rated")))
    tables.act(code, SetLock(ada.id, bar == "locked"))
    assert group_tables.present_table(group).code == code
    Game.objects.update(active_at=timezone.now() - timedelta(minutes=31))
    pressed = press_play(cat, group)
    assert "Cat" in labels(pressed)
    assert (pressed == code) == (bar is None)


@pytest.mark.both_databases
def test_somebody_removed_cannot_call_the_group_to_a_table_or_a_tournament_of_theirs():
    ada, bully, cat = guest("Ada"), guest("Bully"), guest("Cat")
    group = group_of(ada, bully, cat)
    game = finished(ada, bully, group)
    bully.post(reverse("new_tournament"), {"group": group.code})
    theirs = tables.rematch(game.code, tables.person_of(player(bully)))
    ada.press("remove_member", group.code, member=group.members.get(player=bully.id).pk)

    assert "A table is open" not in words(cat.get("/"))
    page = cat.get(group.get_absolute_url()).text
    assert "Bully" not in page
    assert Tournament.objects.get().code not in page
    assert press_play(cat, group) != theirs


def test_the_page_covers_a_rude_name_at_the_groups_private_table_too():
    ada, rude = guest("Ada"), guest("Merda")
    group = group_of(ada, rude)
    assert labels(press_play(rude, group))[0] == "Merda"
    assert "Merda" not in ada.get(group.get_absolute_url()).text


def test_a_rematch_stays_the_groups_and_both_matches_count():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    code = press_play(ada, group)
    press_play(bea, group)
    tables.act(code, Configure(ada.id, 2, setup_for(limit=1)))
    tables.act(code, Start(ada.id))
    play_out(code, ada, bea)
    assert "Back to the group" in words(ada.get(reverse("afterword", args=[code])))

    rematch = tables.rematch(code, tables.person_of(player(ada)))
    assert press_play(bea, group) == rematch
    tables.act(rematch, Start(ada.id))
    play_out(rematch, ada, bea)
    assert [matches for _, _, matches in tally(group)] == [2, 2]
    assert sum(wins for _, wins, _ in tally(group)) == 2


@pytest.mark.both_databases
def test_standings_count_the_groups_finished_matches_and_no_others():
    ada, bea, cat, dan, visitor = map(guest, ("Ada", "Bea", "Cat", "Dan", "Visitor"))
    group = group_of(dan, ada, bea, cat)
    for winner, loser in [(bea, ada), (bea, cat), (ada, bea), (cat, visitor)]:
        finished(winner, loser, group)
    finished(ada, bea)
    finished(ada, bea, group_of(ada, bea))
    abandoned = Match(player(ada), player(bea)).leave(player(ada), player(bea)).game
    GroupTable.objects.create(game=abandoned, group=group)

    assert tally(group) == [("Bea", 2, 3), ("Ada", 1, 2), ("Cat", 1, 2), ("Dan", 0, 0)]
    assert [line.place for line in standings(group)] == [1, 2, 2, 0]


def test_today_starts_at_the_viewers_midnight():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea, guest("Cat"))
    with timezone.override("Asia/Kolkata"):
        midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
        finished(ada, bea, group, at=midnight - timedelta(minutes=10))
        finished(bea, ada, group, at=midnight)
        lines = [(line.player.name, line.wins, line.matches) for line in todays(group)]
    assert lines == [("Bea", 1, 1), ("Ada", 0, 1)]


@pytest.mark.both_databases
def test_keep_this_group_makes_one_of_the_players_and_the_whole_evening():
    ada, bea = guest("Ada"), guest("Bea")
    first = finished(ada, bea)
    second = finished(ada, bea, after=first)
    finished(bea, ada, after=second)
    assert "Keep this group" in words(bea.get(reverse("afterword", args=[second.code])))

    page = bea.press("keep_group", second.code)
    group = Group.objects.get()
    assert page.redirect_chain == [(group.get_absolute_url(), 302)]
    assert (group.name, group.owner_id) == ("Sleep club", bea.id)
    assert names(group) == ["Bea"]
    assert ada.press("keep_group", first.code).redirect_chain == page.redirect_chain
    assert tally(group) == [("Ada", 2, 3), ("Bea", 1, 3)]
    assert Group.objects.count() == 1


@pytest.mark.parametrize("kind", [{}, {"quick": True}])
def test_each_player_joins_by_a_press_of_their_own(kind):
    ada, bea = guest("Ada"), guest("Bea")
    game = finished(ada, bea)
    Game.objects.update(**kind)
    ada.press("keep_group", game.code)
    assert names(Group.objects.get()) == ["Ada"]
    bea.press("keep_group", game.code)
    assert names(Group.objects.get()) == ["Ada", "Bea"]


def test_an_old_match_is_no_way_round_a_new_link():
    ada, bea = guest("Ada"), guest("Bea")
    game = finished(ada, bea)
    ada.press("keep_group", game.code)
    ada.press("change_group_link", Group.objects.get().code)
    bea.press("keep_group", game.code)
    assert names(Group.objects.get()) == ["Ada"]


def test_a_visitor_at_a_groups_table_is_not_let_into_the_group():
    ada, visitor = guest("Ada"), guest("Visitor")
    group = group_of(ada)
    game = finished(ada, visitor, group)
    afterword = visitor.get(reverse("afterword", args=[game.code]))
    assert "group" not in afterword.text
    assert group.code not in visitor.press("keep_group", game.code).text
    assert names(group) == ["Ada"]


def test_only_a_finished_match_with_company_can_be_kept_and_only_by_its_players():
    ada, bea, watcher = guest("Ada"), guest("Bea"), guest("Watcher")
    alone = Match(player(ada), "easy").catch(1).game
    unfinished = Match(player(ada), player(bea)).game
    for visitor, game in [(ada, alone), (ada, unfinished), (watcher, finished(ada, bea))]:
        assert "Only those who finished" in words(visitor.press("keep_group", game.code))
    assert "Keep" not in ada.get(reverse("afterword", args=[alone.code])).text
    assert not Group.objects.exists()


@pytest.mark.both_databases
def test_a_groups_tournament_is_offered_and_its_heats_count():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    before = marks([group.pk])
    ada.post(reverse("new_tournament"), {"group": group.code, "heats": 1, "rounds": 1})
    tournament = Tournament.objects.get(group=group)
    assert marks([group.pk]) != before
    page = bea.get(group.get_absolute_url())
    assert "A tournament is starting" in words(page)
    assert tournament.get_absolute_url() in page.text

    heat = finished(bea, ada)
    Game.objects.update(reserved_by=tournament.get_absolute_url())
    for seat in heat.seats.all():
        entrant = tournament.entrants.create(player=seat.player, face=1, lot=seat.number)
        entrant.seatings.create(heat=1, game=heat, number=seat.number)
    assert tally(group) == [("Bea", 1, 1), ("Ada", 0, 1)]
    assert "Only those who finished" in words(ada.press("keep_group", heat.code))


def test_play_leads_a_presenter_back_to_the_screen_and_not_into_a_seat():
    ada = guest("Ada")
    group = group_of(ada)
    code = press_play(ada, group)
    ada.press("stand_up", code)
    assert press_play(ada, group) == code
    assert labels(code) == [None] * 4


def test_a_group_kept_from_a_public_table_shows_its_strangers_no_rude_name():
    ada, rude = guest("Ada"), guest("Merda")
    game = finished(ada, rude, public=True)
    rude.press("keep_group", game.code)
    ada.press("keep_group", game.code)
    group = Group.objects.get()
    code = press_play(rude, group)

    assert "Merda" not in ada.get(group.get_absolute_url()).text + ada.room(code).text
    assert "Choose another name" in words(rude.get(group.get_absolute_url()))
    assert "Choose a kinder one" in words(rude.post(reverse("new_group"), {"group_name": "Merda"}))
