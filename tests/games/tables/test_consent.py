"""A rematch takes nobody along unasked, and a press does what it says, to whom it says."""

import re

import pytest
from django.urls import reverse

from accounts import players
from accounts.models import Player
from games import tables
from games.history.own_matches import seats_of
from games.models import Game, Seat
from games.occupants import tag_of
from games.records import restoring
from games.rules.actions import End
from games.rules.setup import PRESETS
from games.tables import earlier_matches
from tests.games.matches import Match
from tests.games.visitors import SETUP, Visitor, account, code_in, connect, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")


def in_play(**choices):
    ada, bob = account("Ada"), account("Bob")
    code = ada.open_table(**{"seats": 2} | choices)
    bob.press("join_table", code)
    connect(code, ada, bob)
    ada.press("start_match", code)
    return code, ada, bob


def ask_again(visitor, code):
    return code_in(visitor.post(reverse("rematch", args=[code])))


def rematch_room(**choices):
    code, ada, bob = in_play(**choices)
    tables.act(code, End(ada.id))
    return code, ask_again(ada, code), ada, bob


def after_a_win_for_bob(**options):
    ada, bob = account("Ada"), account("Bob")
    first = Match(*Player.objects.order_by("pk"), **options).catch(0)
    return ask_again(ada, first.code), ada, bob


def rebuilt(runtime, code):
    return restoring.restore(code, runtime.timing, runtime.store.now(), 0)[0]


def history(visitor):
    return [seat.game.code for seat in seats_of(Player.objects.get(pk=visitor.id))]


def offer(visitor, code):
    return re.search(rf'id="open-{code}"[^>]*>(\w+)<', visitor.get("/").text)[1]


@pytest.mark.parametrize("game", PRESETS)
def test_a_rematch_stays_out_of_the_history_of_whoever_never_came(game):
    first, code, ada, bob = rematch_room(game=game)
    assert "Waiting for: Bob" in words(ada.room(code))
    assert "Start without waiting" in words(ada.room(code))
    ada.press("start_match", code)
    assert (tables.look(code).phase, history(bob)) == ("passing", [first])
    tables.act(code, End(ada.id))
    assert (history(ada), history(bob)) == ([code, first], [first])


def test_a_rated_rematch_waits_for_everybody():
    code, ada, bob = after_a_win_for_bob(rated=True)
    connect(code, ada)
    assert "Waiting for: Bob" in words(ada.room(code))
    assert 'id="start"' not in ada.room(code).text
    ada.press("start_match", code)
    assert tables.look(code).phase == "lobby"
    connect(code, ada, bob)
    assert "Waiting for" not in words(ada.room(code))
    ada.press("start_match", code)
    assert tables.look(code).phase == "passing"


def test_consent_and_its_lack_survive_a_rebuild(runtime):
    first, code, _, bob = rematch_room()
    assert rebuilt(runtime, code).awaited == [1]
    runtime.advance(1000)
    assert ask_again(bob, first) == code
    assert rebuilt(runtime, code).awaited == []


def test_a_latecomer_watches_until_they_take_their_seat(runtime):
    code, ada, bob = after_a_win_for_bob()
    ada.press("start_match", code)
    assert "Take your seat back" in words(bob.get(f"/t/{code}/"))
    assert "Take your seat back" not in words(guest("Cy").get(f"/t/{code}/"))
    assert rebuilt(runtime, code).seat_kept_for(bob.id) == 1
    runtime.advance(1)
    bob.press("join_table", code)
    assert (labels(code), tables.look(code).seat(1).earlier_wins) == (["Ada", "Bob"], 1)
    assert history(bob)[0] == code


@pytest.mark.parametrize("is_seated", [False, True])
def test_a_kept_seat_follows_a_guest_into_their_account_unless_it_has_one(runtime, is_seated):
    ada, bob, cy = account("Ada"), guest("Bob"), account("Cy")
    host, latecomer, other = Player.objects.order_by("pk")
    code = ask_again(ada, Match(host, latecomer).catch(0).code)
    ada.press("start_match", code)
    assert tables.look(code).seat_kept_for(bob.id) == 1
    players.merge(latecomer, host if is_seated else other)
    assert rebuilt(runtime, code).seat(1).kept_for == (None if is_seated else cy.id)


def test_the_races_of_the_bot_that_kept_a_seat_are_a_stand_ins():
    match = Match(Player.objects.create_user("Ada"), "easy", "easy", limit=3)
    match.table = match.table.with_seat(1, match.table.seat(1)._replace(kept_for=77))
    seats = Seat.objects.filter(game=match.catch(1).game)
    assert [seat.reactions.get().stood_in for seat in seats] == [False, True, False]


def test_the_tally_outlives_leaving_and_sitting_out():
    code, ada, bob = after_a_win_for_bob()
    bob.press("leave_table", code)
    bob.press("join_table", code)
    assert tables.look(code).seat(1).earlier_wins == 1

    bob.press("leave_table", code)
    ada.press("start_match", code, fill="on")
    tables.act(code, End(ada.id))
    assert tables.look(code).seat(1).earlier_wins == 0
    assert earlier_matches.wins_before(ask_again(ada, code), bob.id) == 1


def test_watch_does_not_seat_somebody_who_has_left():
    code, ada, bob = in_play()
    watching = f"/ws/v1/tables/{code}?watch"
    bob.press("leave_table", code)
    assert offer(bob, code) == "Watch"
    assert watching in bob.get(f"/t/{code}/").text
    assert watching not in ada.get(f"/t/{code}/").text
    assert watching not in bob.press("join_table", code).text
    assert not tables.look(code).seat(1).left


def test_remove_names_its_person_and_can_be_undone():
    ada, bob, cy = guest("Ada"), guest("Bob"), guest("Cy")
    code = ada.open_table()
    bob.press("join_table", code)
    assert "Remove Bob" in words(ada.room(code))
    assert f'name="occupant" value="{tag_of(code, bob.id)}"' in ada.room(code).text
    bob.press("leave_table", code)
    cy.press("join_table", code)
    assert "has just changed" in words(
        ada.press("free_seat", code, seat=1, occupant=tag_of(code, bob.id))
    )

    ada.press("free_seat", code, seat=1, occupant=tag_of(code, cy.id))
    assert "Cy is kept out" in words(ada.room(code))
    assert "kept out" not in words(bob.room(code))
    assert offer(cy, code) == "Watch"
    assert cy.press("readmit", code, removed=tag_of(code, cy.id)).status_code == 403
    assert "no such player" in words(ada.press("readmit", code, removed="Cy"))
    ada.press("readmit", code, removed=tag_of(code, cy.id))
    assert offer(cy, code) == "Join"
    cy.press("join_table", code)
    assert labels(code) == ["Ada", "Cy", None]


def test_back_and_then_create_changes_the_table_that_was_opened():
    ada = Visitor()
    form = SETUP | {"name": "Ada", "draft": ada.get("/new/").context["form"]["draft"].value()}
    code = ada.open_table(**form)
    for name in ("Bob", "Cy"):
        guest(name).press("join_table", code)
    assert ada.open_table(**form | {"game": "pig", "seats": 4, "seat_4": "hard"}) == code
    assert (tables.look(code).setup.game, tables.look(code).seat(3).bot) == ("pig", "hard")
    assert "More people are seated" in words(ada.post("/new/", form | {"seats": 2}))
    assert Game.objects.count() == 1

    afresh = ada.get("/new/")
    assert "You already have a table waiting" in words(afresh)
    assert ada.open_table(draft=afresh.context["form"]["draft"].value()) != code


def test_the_same_form_opens_a_new_table_once_its_first_has_started():
    ada = guest("Ada")
    code = ada.open_table(draft="same")
    ada.press("start_match", code, fill="on")
    assert ada.open_table(draft="same") != code


def test_only_an_account_is_offered_join_at_a_rated_table():
    code = account("Ada").open_table(rated="on")
    visitors = (Visitor(), guest("Bob"), account("Cy"))
    assert [offer(each, code) for each in visitors] == ["Watch", "Watch", "Join"]


def test_a_full_rematch_offers_join_while_a_bot_can_give_way():
    _, code, _, _ = rematch_room(seats=3, seat_3="easy")
    cy = guest("Cy")
    assert offer(cy, code) == "Join"
    cy.press("join_table", code)
    assert offer(guest("Di"), code) == "Watch"


def test_reloading_after_end_keeps_rematch_for_those_who_played():
    code, ada, bob = in_play()
    tables.act(code, End(ada.id))
    button = reverse("rematch", args=[code])
    pages = [each.get(f"/t/{code}/").text for each in (ada, bob, guest("Cy"), Visitor())]
    assert [button in page for page in pages] == [True, True, False, False]
    assert f"/ws/v1/tables/{code}" in Visitor().get(f"/t/{code}/screen/").text


def test_alone_among_bots_play_again_deals_in_one_press():
    ada = guest("Ada")
    code = code_in(ada.post(reverse("play_now"), {"game": "spoons"}))
    tables.act(code, End(ada.id))
    again = tables.look(code_in(ada.post(reverse("rematch", args=[code]))))
    assert (again.code != code, again.phase) == (True, "passing")


def test_leaving_a_match_from_the_home_page_says_what_follows():
    _, ada, _ = in_play()
    assert "If the others finish the match, the result counts" in words(ada.get("/"))
    alone = guest("Cy")
    alone.post(reverse("play_now"))
    assert "the match ends with no winner" in words(alone.get("/"))


def test_the_rules_open_beside_a_match_and_not_in_its_place():
    code, ada, _ = in_play()
    links = re.findall(r'<a class="menu-item"[^>]*>', ada.get(f"/t/{code}/").text)
    assert any("/rules/" in link for link in links)
    assert all('target="_blank"' in link for link in links)
