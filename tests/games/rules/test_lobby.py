import pytest

from games.rules import creation
from games.rules.actions import AddBot, Configure, Join, Leave, Remove, Start
from games.rules.refusals import Refusal, Refused
from games.rules.setup import Setup
from games.rules.table import Level

from .driver import HOUR, SECOND, lobby, match, person, player

HOST = player(0)


def test_joiners_take_the_lowest_free_seat():
    game = lobby("you easy open open")
    game.do(Join(person(5)))
    assert game.each("name") == ["Ada", "Dormouse", "Flo", None]


def test_joining_again_keeps_the_seat_in_lobby_and_match():
    for game in lobby("you you open"), match(2):
        before = game.table
        game.do(Join(person(1)))
        assert game.table == before


def test_a_full_table_takes_nobody():
    assert lobby("you easy").attempt(Join(person(5))) is Refusal.TABLE_FULL
    assert match("you easy").attempt(Join(person(5), displace_bot=True)) is Refusal.TABLE_FULL


def test_a_watcher_may_take_a_free_seat_or_else_a_bots():
    game = lobby("you easy open")
    game.do(Join(person(5), displace_bot=True))
    game.do(Join(person(6), displace_bot=True))
    assert (game.each("name"), game.each("bot")) == (["Ada", "Gus", "Flo"], [None] * 3)


def test_a_closed_lobby_takes_nobody():
    game = lobby()
    game.do(Leave(HOST))
    assert (game.phase, game.attempt(Join(person(5)))) == ("over", Refusal.TABLE_CLOSED)


def test_twins_are_told_apart():
    game = lobby("you open open open open open")
    for seat, name in enumerate(["Anna", "anna", "Anna (2)", "Ａｎｎａ", "An na"], start=1):
        game.do(Join(person(seat, name=name)))
    assert game.each("label")[1:] == [
        "Anna",
        "anna (2)",
        "Anna (2) (2)",
        "Ａｎｎａ (3)",
        "An na (4)",
    ]


def test_a_bot_never_takes_a_name_in_use():
    game = lobby("you open open open")
    game.do(Join(person(1, name="dormouse")))
    game.do(Start(HOST, fill=Level.HARD))
    assert game.each("label") == ["Ada", "dormouse", "Sloth", "Koala"]
    assert (game.phase, game.each("bot")) == ("passing", [None, None, "hard", "hard"])


def test_start_is_refused_in_the_promised_order():
    assert lobby("you you open").attempt(Start(player(1))) is Refusal.NOT_HOST
    assert lobby("you you open").attempt(Start(HOST)) is Refusal.SEATS_EMPTY
    assert match(2).attempt(Start(player(1))) is Refusal.NOT_HOST
    assert match(2).attempt(Start(HOST, fill=Level.EASY)) is Refusal.ALREADY_STARTED


@pytest.mark.parametrize(
    "action", [Configure(HOST, 4, Setup()), AddBot(HOST, 1, Level.EASY), Remove(HOST, 1)]
)
def test_only_the_host_arranges_the_table_and_only_in_the_lobby(action):
    assert lobby("you you").attempt(action._replace(player=player(1))) is Refusal.NOT_HOST
    assert match("you easy").attempt(action) is Refusal.ALREADY_STARTED


@pytest.mark.parametrize(
    ("action", "refusal"),
    [
        (AddBot(HOST, 1, Level.EASY), Refusal.SEAT_IN_USE),
        (AddBot(HOST, 4, Level.EASY), Refusal.NO_SUCH_SEAT),
        (Remove(HOST, -1), Refusal.NO_SUCH_SEAT),
        (Remove(HOST, 0), Refusal.SEAT_IN_USE),
        (Configure(HOST, 2, Setup()), Refusal.SEATS_TAKEN),
        (Configure(HOST, 1, Setup()), Refusal.NO_SUCH_SEAT),
        (Configure(HOST, 7, Setup()), Refusal.NO_SUCH_SEAT),
    ],
)
def test_an_impossible_arrangement_is_refused(action, refusal):
    assert lobby("you you you open").attempt(action) is refusal


def test_the_host_adds_changes_and_removes_bots():
    game = lobby("you open easy easy")
    game.do(AddBot(HOST, 1, Level.MEDIUM))
    game.do(AddBot(HOST, 2, Level.HARD))
    game.do(Remove(HOST, 3))
    assert game.each("bot") == [None, "medium", "hard", None]
    assert game.each("name")[3] is None


def test_a_removed_person_cannot_join_again():
    game = lobby("you you")
    game.do(Remove(HOST, 1))
    assert game.attempt(Join(person(1))) is Refusal.REMOVED


def test_a_smaller_table_sheds_free_seats_then_bots_and_keeps_its_host():
    game = lobby("you easy you hard open")
    game.do(Leave(HOST))
    game.do(Configure(player(2), 2, Setup(limit=5)))
    assert (game.each("name"), game.view()["host"]) == (["Dormouse", "Cy"], 1)
    game.do(Configure(player(2), 3, Setup(limit=7)))
    assert (game.each("name"), game.view()["limit"]) == (["Dormouse", "Cy", None], 7)


def test_a_rated_table_is_for_accounts_in_a_browser():
    game = lobby(rated=True)
    assert game.attempt(Join(person(1, guest=True))) is Refusal.ACCOUNTS_ONLY
    assert game.attempt(Join(person(1, by_token=True))) is Refusal.ACCOUNTS_ONLY
    assert game.attempt(AddBot(HOST, 1, Level.EASY)) is Refusal.CASUAL_ONLY
    assert game.attempt(Start(HOST, fill=Level.EASY)) is Refusal.CASUAL_ONLY
    with pytest.raises(Refused, match="accounts_only"):
        lobby(rated=True, guests=True)


def test_a_table_becomes_rated_only_without_bots_and_guests():
    rate = Configure(HOST, 2, Setup(rated=True))
    assert lobby("you easy").attempt(rate) is Refusal.ACCOUNTS_ONLY
    assert lobby(guests=True).attempt(rate) is Refusal.ACCOUNTS_ONLY
    game = lobby()
    game.do(rate)
    assert (game.view()["rated"], game.view()["no_drumming"]) == (True, True)


def test_a_public_table_is_unlisted_30_s_after_everybody_goes_until_one_is_back():
    game = lobby("you you open", public=True)
    game.disconnect(0)
    game.wait(HOUR)
    game.disconnect(1)
    assert game.wait_until(lambda: not game.table.listed) == 30 * SECOND
    game.connect(1)
    assert game.table.listed


def test_a_table_is_listed_only_while_public_and_not_over():
    game = lobby("you you", limit=1)
    assert not game.table.listed
    game.do(Configure(HOST, 2, Setup(limit=1, public=True)))
    game.start()
    assert game.table.listed
    game.catch(0)
    game.disconnect(0)
    assert not game.table.listed


def quick_match():
    game = lobby("you open open")
    game.table = creation.reopened(game.table, True, game.now)
    return game


def test_bots_fill_a_quick_match_after_15_s():
    game = quick_match()
    game.wait(5 * SECOND)
    game.do(Join(person(1)))
    assert game.view()["clock_ms"] == 10 * SECOND
    assert game.wait_until(lambda: game.phase == "passing") == 10 * SECOND
    assert game.each("bot") == [None, None, "medium"]


def test_a_quick_match_starts_as_soon_as_it_is_full():
    game = quick_match()
    game.do(Join(person(1)))
    game.do(Join(person(2)))
    assert (game.phase, game.table.starts_at) == ("passing", None)


@pytest.mark.parametrize(
    "action", [Configure(HOST, 3, Setup(rated=True)), AddBot(HOST, 2, Level.EASY), Remove(HOST, 1)]
)
def test_the_first_comer_cannot_rearrange_a_quick_match(action):
    game = quick_match()
    game.do(Join(person(1)))
    assert game.attempt(action) is Refusal.NOT_HOST
