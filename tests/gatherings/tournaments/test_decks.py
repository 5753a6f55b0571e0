"""A tournament that is played with a deck."""

import pytest

from games import tables
from games.models import Game, Seat

from .support import Event, Program, refusal

pytestmark = pytest.mark.usefixtures("runtime")


def words(count):
    return {"name": "Words", "sets": [{"fronts": [f"a{n}", f"b{n}"]} for n in range(count)]}


def call_off(event, code):
    assert event.order("end-table", table=code).status_code == 204


@pytest.mark.parametrize(
    ("deck", "ending", "false_call"),
    [("times", "fours", "forfeit"), ("animals", "points", "caught")],
)
def test_its_tables_have_the_deck_and_its_rules(deck, ending, false_call):
    event = Event(deck=deck).start()
    assert event.seen()["deck"] == {"code": deck, "version": 1}
    setup = tables.look(event.seen()["in_play"][0]).setup
    assert (setup.deck.code, setup.ending, setup.false_call) == (deck, ending, false_call)


def test_an_unknown_deck_is_refused():
    assert refusal(Program("Teacher").post("tournaments", deck="nothing")) == (400, "invalid")


def test_later_heats_keep_the_version_of_the_first_even_if_the_deck_is_deleted():
    maker = Program("Maker")
    deck = maker.post("decks", **words(6)).json()["code"]
    event = Event(deck=deck, heats=3).start()
    address = f"/api/v1/decks/{deck}"
    for change in (
        lambda: maker.client.put(address, words(9), content_type="application/json"),
        lambda: maker.client.delete(address),
    ):
        assert change().status_code == 200
        [code] = event.seen()["in_play"]
        event.arrive(code)
        call_off(event, code)
        assert event.ask(event.organiser, "next").status_code == 200
        assert tables.look(event.seen()["in_play"][0]).setup.deck == (deck, 1, (2,) * 6)
        assert event.organiser.browser.get(event.url).status_code == 200


def test_a_heat_of_fours_is_scored_by_places_so_fewer_catches_break_a_tie():
    event = Event(deck="times").start()
    [(code, seated)] = event.seated().items()
    event.arrive(code)
    table = Game.objects.filter(code=code)
    for number, (fours, caught) in enumerate([(1, 2), (3, 3), (1, 0), (1, 2)]):
        seat = Seat.objects.filter(game__in=table, number=number)
        seat.update(points=fours, fours=fours, caught=caught, awaited=False)
    table.update(status=Game.Status.FINISHED, ended_at=event.row.active_at)
    event.wait()
    lines = [event.line(each) for each in seated]
    assert [line["points"] for line in lines] == [1, 3, 1, 1]
    assert [line["score"] for line in lines] == pytest.approx([1 / 6, 1, 2 / 3, 1 / 6])
