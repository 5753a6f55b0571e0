from games.rules.view import view

from .driver import KINGS, lobby, match


def test_a_lobby_shows_free_seats_and_no_cards():
    game = lobby("you open easy", guests=True)
    seen = game.view(0)
    assert (seen["phase"], seen["round"], seen["you"], seen["hand"]) == ("lobby", 0, 0, ())
    assert game.each("name") == ["Ada", None, "Dormouse"]
    assert game.each("bot") == [None, None, "easy"]
    assert game.each("guest") == [True, None, False]


def test_seats_see_what_a_watcher_sees_and_their_own_hand():
    game = match(2).rig()
    watcher, first, second = (view(game.table, seat, game.now, 41) for seat in (None, 0, 1))
    assert (watcher["you"], watcher["hand"], watcher["version"]) == (None, (), 41)
    assert first == watcher | {"you": 0, "hand": ("2S", "3S", "4S", "5S", "JC")}
    assert second == watcher | {"you": 1, "hand": ("2H", "3H", "4H", "5H")}


def test_nothing_shows_that_a_bot_holds_four_of_a_kind():
    with_four = match("you hard you").rig({1: "KS KH KD 7C"}, drawn="KC")
    without = match("you hard you").rig({1: "KS KH QD 7C"}, drawn="KC")
    for game in with_four, without:
        game.pass_card("KC")
    assert with_four.view(2) == without.view(2)


def test_the_result_turns_every_hand_face_up():
    game = match(2).open_race(0)
    assert game.view()["result"]["hands"] == ((*KINGS.split(), "JC"), ("2H", "3H", "4H", "5H"))


def test_the_result_says_what_the_round_gave_each_seat():
    game = match(3, ending="points", limit=10).catch(2).catch(0)
    assert (game.view()["result"]["points"], game.each("points")) == ([0, 3, 1], [3, 4, 1])
    assert match(3).catch(2).view()["result"]["points"] == [0, 0, 0]
