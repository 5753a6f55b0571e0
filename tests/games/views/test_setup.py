import pytest
from django.urls import reverse

from accounts.models import Player
from games import tables
from games.models import Game
from games.rules.setup import HOUSE_RULES, PRESETS, Setup
from games.views.lobby import LAST_SETUP
from tests.games.visitors import (
    SETUP,
    Visitor,
    account,
    code_in,
    errors,
    guest,
    is_unfolded,
    labels,
    words,
)

pytestmark = pytest.mark.usefixtures("runtime")

AS_IN_THE_GAME = dict.fromkeys(HOUSE_RULES, "")


def test_a_table_opens_with_what_was_chosen():
    code = guest("Ada").open_table(
        seats=4, limit=7, turn_seconds=0, public="", no_drumming="on", seat_2="hard", seat_4="easy"
    )
    table = tables.look(code)
    assert table.setup == Setup(limit=7, turn_seconds=0, public=False, no_drumming=True)
    assert [seat and (seat.bot or seat.name) for seat in table.seats] == [
        "Ada",
        "hard",
        None,
        "easy",
    ]


def test_the_fields_of_the_first_release_make_its_table():
    fields = {"seats": 6, "limit": 4, "turn_seconds": "", "no_drumming": "1", "seat_6": "easy"}
    table = tables.look(code_in(guest("Ada").post(reverse("setup"), fields)))
    assert table.setup == (
        4,
        15,
        False,
        True,
        False,
        "sleep",
        "turns",
        "loud",
        "free",
        "limit",
        None,
    )
    assert table.seat(5).bot == "easy"


@pytest.mark.parametrize("game", PRESETS)
def test_a_game_and_its_seats_are_enough(game):
    code = code_in(guest("Ada").post(reverse("setup"), {"game": game, "seats": 5}))
    assert tables.look(code).setup == PRESETS[game]


@pytest.mark.parametrize(
    ("game", "chosen", "changed"),
    [
        ("sleep", {"passing": "flow"}, {"passing": "flow", "turn_seconds": 5}),
        ("spoons", {"ending": "points"}, {"ending": "points", "limit": 10}),
        ("pig", {"signal": "loud", "limit": 2}, {"signal": "loud", "limit": 2}),
        ("pig", {"false_call": "free"}, {"false_call": "free"}),
        ("donkey", {"no_drumming": "false"}, {"no_drumming": False}),
    ],
)
def test_a_house_rule_changes_itself_and_what_follows_from_it(game, chosen, changed):
    code = guest("Ada").open_table(**AS_IN_THE_GAME | {"game": game, "public": ""} | chosen)
    assert tables.look(code).setup == PRESETS[game]._replace(**changed)


def test_eight_can_sit_down_where_passing_is_not_by_turns():
    code = guest("Ada").open_table(game="spoons", seats=8, seat_8="hard")
    assert labels(code) == ["Ada", *[None] * 6, "Dormouse"]


def test_choices_for_seats_that_the_table_lacks_are_ignored():
    assert labels(account("Ada").open_table(seats=2, seat_3="easy", rated="on")) == ["Ada", None]


def test_a_visitor_becomes_a_guest_by_the_name_they_give():
    assert labels(Visitor().open_table(name=" Zoë "))[0] == "Zoë"


def test_the_form_starts_casual_and_then_remembers_your_last_choices():
    def shown(visitor):
        form = visitor.get(reverse("setup")).context["form"]
        return [form[name].value() for name in ("seats", "limit", "seat_2", "public", "rated")]

    ada = guest("Ada")
    assert shown(ada) == [4, None, "open", None, None]
    ada.open_table(seats=5, limit=9, seat_2="hard", public="on")
    assert shown(ada) == [5, 9, "hard", True, False]
    assert shown(guest("Bob")) == [4, None, "open", None, None]


@pytest.mark.parametrize(
    ("choices", "unfolded"),
    [
        ({}, False),
        ({"game": "donkey", "seats": 8}, False),
        ({"limit": 3, "passing": "turns"}, False),
        ({"turn_seconds": 0}, True),
        ({"game": "donkey", "no_drumming": "false"}, True),
        ({"signal": "quiet"}, True),
        ({"public": "on"}, True),
        ({"seat_2": "easy"}, True),
    ],
)
def test_the_fold_hides_no_remembered_choice(choices, unfolded):
    ada = guest("Ada")
    assert not is_unfolded(ada.get(reverse("setup")))
    ada.open_table(**AS_IN_THE_GAME | {"public": ""} | choices)
    assert is_unfolded(ada.get(reverse("setup"))) == unfolded


def test_what_the_first_release_remembered_does_not_stick_to_another_game():
    ada = guest("Ada")
    session = ada.session
    session[LAST_SETUP] = SETUP | {"limit": 7, "public": True, "no_drumming": False, "rated": False}
    session.save()
    form = ada.get(reverse("setup")).context["form"]
    assert {name: form[name].value() for name in HOUSE_RULES if form[name].value()} == {"limit": 7}
    assert not form["public"].value()


@pytest.mark.parametrize(("asked", "chosen"), [("pig", "pig"), ("snap", "sleep")])
def test_a_link_can_choose_the_game(asked, chosen):
    page = Visitor().get(reverse("setup"), {"game": asked})
    assert page.context["form"]["game"].value() == chosen


def test_each_house_rule_names_the_games_that_have_it():
    page = words(Visitor().get(reverse("setup")))
    assert "As in the game By turns (Sleep) All at once (Pig, Donkey) Non-stop (Spoons)" in page
    assert "1 (Spoons) 2 3 (Sleep, Pig) 4 5 6 (Donkey) 7" in page


@pytest.mark.parametrize(
    ("choices", "field", "problem"),
    [
        ({"seats": 7}, "seats", "takes 6 seats at most"),
        ({"seats": 8, "game": "pig", "passing": "turns"}, "seats", "takes 6 seats at most"),
        ({"game": "snap"}, "game", "There is no such game"),
        ({"ending": "never"}, "ending", "There is no such rule"),
        ({"game": "pig", "signal": "loud", "rated": "on"}, "rated", "by its own rules"),
    ],
)
def test_a_bad_combination_is_marked_at_its_field_with_the_fold_open(choices, field, problem):
    response = account("Ada").post(reverse("setup"), SETUP | choices)
    assert list(errors(response)) == [field]
    assert problem in errors(response)[field]
    assert f'id="id_{field}_error"' in response.text
    assert is_unfolded(response)
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("choices", "problem"),
    [
        ({"seats": 1}, "from 2 to 8 seats"),
        ({"seats": 9}, "from 2 to 8 seats"),
        ({"seats": "many"}, "from 2 to 8 seats"),
        ({"limit": 0}, "is from 1 to 10"),
        ({"limit": 11}, "is from 1 to 10"),
        ({"limit": "long"}, "is from 1 to 10"),
        ({"turn_seconds": 4}, "from 5 to 60 seconds"),
        ({"turn_seconds": 61}, "from 5 to 60 seconds"),
        ({"seat_2": "genius"}, "an Easy, Medium, Hard, Expert or Master bot"),
        ({"rated": "on"}, "A rated table needs an account"),
        ({"name": " "}, "Type a name"),
    ],
)
def test_a_bad_setup_is_explained_and_makes_nothing(choices, problem):
    response = Visitor().post(reverse("setup"), SETUP | {"name": "Ada"} | choices)
    assert problem in words(response)
    assert not Game.objects.exists()
    assert not Player.objects.exists()


def test_a_refused_form_keeps_what_was_typed():
    typed = {"name": "Ada", "seats": 9, "limit": 8, "seat_2": "hard"}
    rules = {"game": "spoons", "ending": "points", "turn_seconds": 7, "no_drumming": "false"}
    page = Visitor().post(reverse("setup"), SETUP | typed | rules).text
    assert 'name="name" value="Ada"' in page
    assert 'id="id_game_2" checked' in page
    for choice in ("8", "points", "7", "false"):
        assert f'<option value="{choice}" selected>' in page
    assert 'id="id_seat_2_3" checked' in page


@pytest.mark.parametrize(
    ("choices", "problem"),
    [({"seat_2": "easy"}, "has no bots"), ({"turn_seconds": 0}, "needs a turn clock")],
)
def test_a_rated_table_has_no_bots_and_a_clock(choices, problem):
    response = account("Ada").post(reverse("setup"), SETUP | {"rated": "on"} | choices)
    assert problem in words(response)
    assert not Game.objects.exists()


@pytest.mark.parametrize("game", PRESETS)
def test_a_rated_table_always_has_no_drumming(game):
    setup = tables.look(account("Ada").open_table(game=game, rated="on")).setup
    assert (setup.rated, setup.no_drumming) == (True, True)


def test_one_table_too_many_is_refused_by_name(settings, monkeypatch):
    settings.SLEEP_RATE_LIMITS = True
    monkeypatch.setattr(tables, "MAX_OPEN_TABLES", 1)
    ada = account("Ada")
    ada.open_table()
    response = ada.post(reverse("setup"), SETUP)
    assert response.status_code == 429
    assert "Finish or leave one first" in words(response)


def test_the_page_asks_only_who_you_are_and_for_your_decks(django_assert_num_queries):
    ada = guest("Ada")
    with django_assert_num_queries(3):
        ada.get(reverse("setup"))
