"""Choosing a deck for a table, and what an edit or a deletion does to the tables that have it."""

import pytest
from django.urls import reverse

from games import tables
from games.decks.models import OwnDeck, Version
from games.models import Game
from games.rules.actions import End
from tests.games.visitors import Visitor, account, code_in, errors, guest, is_unfolded, words

pytestmark = pytest.mark.usefixtures("runtime")

CODE = "abcdefgh23456789"


def save(owner, sets=8, name="<i>Pets</i>"):
    """The next version of the owner's word list."""
    deck, _ = OwnDeck.objects.get_or_create(code=CODE, owner_id=owner.id, learning=True)
    deck.name, deck.version = name, deck.versions.count() + 1
    deck.save()
    rows = [{"label": f"dog{n}", "fronts": [f"dog{n}", f"cane{n}"]} for n in range(sets)]
    Version.objects.create(deck=deck, number=deck.version, name=name, sets=rows, size=0)
    return deck


def open_table(host, **choices):
    answer = host.post(reverse("setup"), {"seats": 3, "game": "pig", "deck": CODE} | choices)
    assert answer.status_code == 302, errors(answer)
    return code_in(answer)


def played(code):
    deck = tables.look(code).setup.deck
    return deck and (deck.code, deck.version)


def test_a_link_to_a_learning_deck_offers_pig_and_forgets_the_last_house_rules():
    ada = guest("Ada")
    ada.open_table(ending="points", public="on")
    page = ada.get(reverse("setup"), {"deck": "times"})
    form = page.context["form"]
    assert [form[name].value() for name in ("deck", "game", "ending")] == ["times", "pig", None]
    assert not is_unfolded(page)
    assert "Most fours" in dict(form.fields["ending"].widget.choices)[""]


def test_a_learning_deck_brings_its_rules_and_the_waiting_room_names_it():
    ada = guest("Ada")
    code = open_table(ada, deck="times", public="on")
    setup = tables.look(code).setup
    assert (setup.ending, setup.limit, setup.false_call) == ("fours", 8, "forfeit")
    assert setup.turn_seconds == 15
    assert "Cards: Times tables" in words(Visitor().room(code))
    assert "Pig · Times tables" in words(Visitor().get("/"))
    assert "House rules" not in words(Visitor().room(code))


def test_somebody_elses_deck_is_offered_only_through_its_link():
    save(guest("Ada"))
    bo = guest("Bo")
    assert "Pets" not in bo.get(reverse("setup")).text
    assert "&lt;i&gt;Pets" in bo.get(reverse("setup"), {"deck": CODE}).text
    assert "Cards: <i>Pets</i>" in words(bo.room(open_table(bo)))
    assert "no such deck" in words(bo.get(reverse("setup"), {"deck": "nonsense"}))


@pytest.mark.parametrize(
    ("choices", "field", "cause"),
    [
        ({"public": "on"}, "deck", "public table"),
        ({"rated": "on"}, "rated", "ordinary cards"),
        ({"seats": 8}, "deck", "more sets than seats"),
        ({"deck": "nonsense"}, "deck", "no such deck"),
    ],
)
def test_a_deck_that_cannot_be_used_is_refused_at_first_and_later(choices, field, cause):
    ada = account("Ada")
    save(ada)
    chosen = {"seats": 3, "game": "pig", "deck": CODE} | choices
    assert cause in errors(ada.post(reverse("setup"), chosen))[field]
    code = open_table(ada)
    assert cause in errors(ada.press("change_setup", code, **chosen))[field]

    token = Visitor().post("/api/v1/guests", {"name": "Bo"}, "application/json").json()["token"]
    body = {name: True if value == "on" else value for name, value in chosen.items()}
    bo = Visitor(headers={"Authorization": f"Bearer {token}"})
    answer = bo.post("/api/v1/tables", body, "application/json")
    assert (answer.status_code, answer.json()["error"]["code"]) == (400, "invalid")
    assert cause in answer.json()["error"]["message"]


def test_those_who_came_to_a_public_table_are_not_shown_a_players_deck():
    ada = guest("Ada")
    save(ada)
    code = open_table(ada, deck="", public="on")
    guest("Bo").press("join_table", code)
    answer = ada.press("change_setup", code, seats=3, deck=CODE)
    assert "public table" in errors(answer)["deck"]


def test_a_match_starts_with_the_newest_version_and_keeps_it_until_the_rematch():
    ada = guest("Ada")
    save(ada)
    code = open_table(ada, limit=2)
    save(ada)
    ada.press("start_match", code, fill="on")
    save(ada, name="Renamed")
    assert played(code) == (CODE, 2)
    assert "Pets" in words(ada.get(reverse("match", args=[code])))

    tables.act(code, End(ada.id))
    ada.press("rematch", code)
    following = Game.objects.get(previous__code=code).code
    assert played(following) == (CODE, 3)
    assert tables.look(following).setup.limit == 2


def test_a_waiting_room_keeps_its_version_if_the_newest_is_too_small():
    ada = guest("Ada")
    save(ada)
    code = open_table(ada, seats=7)
    save(ada, sets=6)
    ada.press("start_match", code, fill="on")
    assert played(code) == (CODE, 1)


def test_a_waiting_room_whose_deck_was_deleted_says_so_and_plays_with_ordinary_cards():
    ada = guest("Ada")
    deck = save(ada)
    code = open_table(ada)
    deck.delete()
    assert "The deck has been deleted" in words(ada.room(code))
    assert ada.get(reverse("setup")).context["form"]["deck"].value() in (None, "")
    ada.press("start_match", code, fill="on")
    table = tables.look(code)
    assert (table.phase, table.setup.deck, table.setup.ending) == ("passing", None, "knockout")


def test_playing_at_once_with_a_learning_deck_deals_pig():
    code = code_in(Visitor().post(reverse("play_now"), {"deck": "sums"}))
    table = tables.look(code)
    assert (table.phase, table.setup.game, played(code)) == ("passing", "pig", ("sums", 1))
