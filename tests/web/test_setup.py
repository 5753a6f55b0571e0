import pytest
from django.urls import reverse

from accounts.models import Player
from games.live import tables
from games.models import Game
from games.rules.setup import Setup
from tests.web.visitors import SETUP, Visitor, account, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")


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


def test_choices_for_seats_that_the_table_lacks_are_ignored():
    assert labels(account("Ada").open_table(seats=2, seat_3="easy", rated="on")) == ["Ada", None]


def test_a_visitor_becomes_a_guest_by_the_name_they_give():
    assert labels(Visitor().open_table(name=" Zoë "))[0] == "Zoë"


def test_the_form_starts_casual_and_then_remembers_your_last_choices():
    def shown(visitor):
        form = visitor.get(reverse("setup")).context["form"]
        return [form[name].value() for name in ("seats", "limit", "seat_2", "public", "rated")]

    ada = guest("Ada")
    assert shown(ada) == [4, 3, "open", True, None]
    ada.open_table(seats=5, limit=9, seat_2="hard", public="")
    assert shown(ada) == [5, 9, "hard", False, False]
    assert shown(guest("Bob")) == [4, 3, "open", True, None]


@pytest.mark.parametrize(
    ("choices", "problem"),
    [
        ({"seats": 1}, "from 2 to 6 seats"),
        ({"seats": 7}, "from 2 to 6 seats"),
        ({"seats": "many"}, "from 2 to 6 seats"),
        ({"limit": 0}, "The limit is from 1 to 10"),
        ({"limit": 11}, "The limit is from 1 to 10"),
        ({"turn_seconds": 4}, "from 5 to 60 seconds"),
        ({"turn_seconds": 61}, "from 5 to 60 seconds"),
        ({"seat_2": "genius"}, "an Easy, Medium or Hard bot"),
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
    page = Visitor().post(reverse("setup"), SETUP | typed).text
    assert 'name="name" value="Ada"' in page
    assert 'id="id_limit_7" checked' in page
    assert 'id="id_seat_2_3" checked' in page


@pytest.mark.parametrize(
    ("choices", "problem"),
    [({"seat_2": "easy"}, "has no bots"), ({"turn_seconds": 0}, "needs a turn clock")],
)
def test_a_rated_table_has_no_bots_and_a_clock(choices, problem):
    response = account("Ada").post(reverse("setup"), SETUP | {"rated": "on"} | choices)
    assert problem in words(response)
    assert not Game.objects.exists()


def test_a_rated_table_always_has_no_drumming():
    setup = tables.look(account("Ada").open_table(rated="on")).setup
    assert (setup.rated, setup.no_drumming) == (True, True)


def test_one_table_too_many_is_refused_by_name(settings, monkeypatch):
    settings.SLEEP_RATE_LIMITS = True
    monkeypatch.setattr(tables, "MAX_OPEN_TABLES", 1)
    ada = account("Ada")
    ada.open_table()
    response = ada.post(reverse("setup"), SETUP)
    assert response.status_code == 429
    assert "Finish or leave one first" in words(response)


def test_the_page_asks_only_who_you_are(django_assert_num_queries):
    ada = guest("Ada")
    with django_assert_num_queries(2):
        ada.get(reverse("setup"))
