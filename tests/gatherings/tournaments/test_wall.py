"""What the room is shown: each table's progress, the final, and the leaders but never the last."""

import pytest

from gatherings.tournaments import scoring
from tests.games.visitors import Visitor, words

from .support import Event

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.mark.both_databases
def test_each_recorded_round_is_one_change_and_counts_for_its_own_table():
    event = Event(6, rounds=3).start()
    (code, (pupil, *_)), (other, _) = event.seated().items()
    version = event.row.version
    event.arrive(code)
    assert event.seen()["rounds_played"] == {code: 0, other: 0}
    for played in (1, 2):
        event.catch(code, pupil)
        assert event.seen()["rounds_played"] == {code: played, other: 0}
        assert event.row.version == version + played


def test_the_leaders_never_leave_only_one_player_out():
    counts = {players: scoring.count_leaders(players) for players in range(3, 121)}
    assert [counts[players] for players in (4, 5, 6, 30, 120)] == [2, 3, 3, 10, 10]
    assert all(1 <= count <= players - 2 for players, count in counts.items())


def test_nobody_leads_before_a_table_ends_and_those_who_never_came_do_not_hide_the_last():
    event = Event(8).start()
    assert event.seen()["leaders"] == 0
    absent = [each for table in event.seated().values() for each in table[:2]]
    assert event.play_heat(absent).seen()["leaders"] == 2


def test_the_result_names_the_leaders_and_tells_only_you_your_own_place():
    event = Event(heats=1).start().play_to_the_end()
    names = [line["name"] for line in event.seen()["standings"]]
    [last] = [each for each in event.entrants if each.player.name == names[-1]]

    def named(program, path=""):
        page = words(program.browser.get(event.url + path))
        return [name for name in names if name in page]

    assert named(event.organiser) == named(event.organiser, "screen/") == names[:2]
    assert named(last) == [*names[:2], names[-1]]
    assert "Your place: 4 of 4" in words(last.browser.get(event.url))
    assert "Your place" not in words(last.browser.get(f"{event.url}screen/"))
    download = event.organiser.browser.get(f"{event.url}result.csv").getvalue().decode()
    assert all(name in download for name in names)


def test_the_finals_table_says_so_and_a_heats_does_not():
    event = Event(heats=1).start()

    def says_so():
        [code] = event.seen()["in_play"]
        return ["The final" in words(Visitor().get(f"/t/{code}/{end}")) for end in ("", "screen/")]

    assert says_so() == [False, False]
    event.play_heat().order("next")
    assert says_so() == [True, True]


def test_an_organiser_who_plays_can_get_from_their_table_to_their_buttons_and_back():
    event = Event(3)
    event.ask(event.organiser, "join")
    [code] = event.start().seen()["in_play"]
    to_the_buttons = f'href="{event.url}screen/"'
    assert to_the_buttons in event.organiser.browser.get(f"/t/{code}/").text
    assert to_the_buttons not in event.entrants[0].browser.get(f"/t/{code}/").text
    screen = words(event.organiser.browser.get(f"{event.url}screen/"))
    assert "Take a break" in screen
    assert "Back to playing" in screen
