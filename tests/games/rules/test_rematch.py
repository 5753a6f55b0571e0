from games.rules import creation
from games.rules.actions import Join, Leave, Rematched, Remove, SetHeadStart
from games.rules.refusals import Refusal

from .driver import Driver, lobby, match, person, player


def rematch(old, asker=0):
    return Driver(creation.rematch(old.table, "NEXT22", f"at {old.now}", asker, old.now), old.now)


def test_a_rematch_has_the_same_people_bots_and_settings_and_no_scores():
    old = match("you you hard", limit=1, turn_seconds=30).open_race(0)
    old.wait_until(lambda: old.phase == "over")
    game = rematch(old, asker=1)
    assert (game.phase, game.table.setup, game.table.listed) == ("lobby", old.table.setup, False)
    assert (game.each("name"), game.each("bot")) == (old.each("name"), old.each("bot"))
    assert (game.each("caught"), game.view()["host"]) == ([0, 0, 0], 0)


def test_wins_are_tallied_for_the_evening():
    game = rematch(match(3, limit=1).catch(1))
    assert game.each("wins") == [1, 0, 1]
    game.start()
    assert game.catch(2).each("wins") == [2, 1, 1]


def test_the_asker_hosts_if_the_host_has_gone():
    old = match(3, limit=1).catch(1)
    old.disconnect(0)
    assert rematch(old, asker=2).view()["host"] == 2


def test_a_host_who_was_offline_at_the_rematch_hosts_again_on_coming():
    old = match(3, limit=1).catch(1)
    old.disconnect(0)
    game = rematch(old, asker=2)
    game.connect(2, 0)
    assert game.view()["host"] == 0


def started_without_the_child():
    old = lobby("you you you", limit=1)
    old.do(SetHeadStart(player(0), 1, 700))
    old.start().catch(2, opener=1)
    table = creation.rematch(old.table, "NEXT22", "again", 0, old.now, awaiting=True)
    game = Driver(table, old.now)
    game.connect(0, 2)
    return game.start()


def test_a_child_who_is_late_keeps_their_head_start():
    game = started_without_the_child()
    game.do(Join(person(1)))
    assert (game.each("name")[1], game.each("head_start_ms")) == ("Bo", [0, 700, 0])


def test_a_bot_has_a_childs_head_start_only_while_it_keeps_their_seat():
    assert rematch(started_without_the_child()).each("head_start_ms") == [0, 0, 0]


def test_those_who_left_are_not_carried_over_unless_they_ask():
    old = match(3, limit=1).catch(1)
    old.do(Leave(player(1)))
    assert rematch(old).each("name") == ["Ada", None, "Cy"]
    assert rematch(old, asker=1).each("name") == ["Ada", "Bo", "Cy"]


def test_somebody_whom_the_host_removed_stays_out_of_the_rematch():
    old = lobby("you you open", limit=1)
    old.do(Remove(player(0), 1))
    old.start(fill="hard")
    old.open_race(0).wait_until(lambda: old.phase == "over")
    assert rematch(old).attempt(Join(person(1), displace_bot=True)) is Refusal.REMOVED


def test_the_old_table_names_the_first_rematch_once_it_is_over():
    game = match(2, limit=1)
    assert game.attempt(Rematched("EARLY2")) is Refusal.WRONG_PHASE
    game.catch(0)
    game.do(Rematched("FIRST2"))
    game.do(Rematched("SECOND"))
    assert game.view()["next"] == "FIRST2"


def test_easy_still_calls_at_about_2_s_after_ten_rematches():
    game = match("you easy easy", limit=1)
    for _ in range(11):
        game.rig().wait(5000)
        assert game.phase == "passing"
        game.open_race(0)
        assert 1700 <= game.wait_until(lambda game=game: len(game.view()["called"]) > 1) <= 2300
        game.wait_until(lambda game=game: game.phase == "over")
        game = rematch(game)
        game.connect(0)
        game.start()
