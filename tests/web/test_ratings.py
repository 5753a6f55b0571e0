from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection
from openskill.models import PlackettLuce

from accounts import players
from games.models import Rating, RatingChange
from games.records import outcomes
from games.rules.actions import HandOverSeat
from games.stats import figures, ratings
from tests.web.matches import Match, accounts

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture
def three():
    return accounts("Ada", "Bo", "Cy")


def gains(match):
    changes = RatingChange.objects.filter(seat__game=match.game).order_by("seat__number")
    return [change.gain for change in changes]


def everything():
    return (
        list(Rating.objects.order_by("pk").values()),
        list(RatingChange.objects.order_by("seat").values("seat", "rating", "points", "gain")),
    )


def test_ratings_are_openskills(three):
    Match(*three, limit=2, rated=True).catch(0, 2, 0)

    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in three], ranks=[3, 1, 2])
    for player, (skill,) in zip(three, expected, strict=True):
        assert (player.rating.mu, player.rating.sigma) == pytest.approx((skill.mu, skill.sigma))
        assert player.rating.points == 1000 + round(40 * (skill.mu - 3 * skill.sigma))
    assert [player.rating.wins for player in three] == [0, 1, 0]


def test_ties_are_ties(three):
    first, caught, last = gains(Match(*three, rated=True).catch(1))

    assert first == last > 0 > caught


def test_a_match_counts_once_whatever_is_retried(three):
    match = Match(*three, rated=True).catch(1)
    before = everything()

    match.record()
    outcomes.settle(match.game)

    assert everything() == before


def test_beating_easy_fifty_times_moves_no_rating(three):
    ada, bo, _ = three
    Match(ada, bo, rated=True).catch(1)
    before = everything()

    for _ in range(50):
        Match(ada, "easy").catch(1)

    assert everything() == before
    results = figures.stats_of(ada).results
    assert (results.against_bots["easy"], results.without_bots) == ((50, 50), (1, 1))


def test_a_casual_match_between_accounts_is_not_rated(three):
    assert gains(Match(*three).catch(1)) == []


@pytest.mark.parametrize("flaw", [{"by_token": True}, {"bot": "easy"}])
def test_a_token_or_a_bot_spoils_a_rated_match(three, flaw):
    match = Match(*three, rated=True)
    match.table = match.table.with_seat(2, match.table.seat(2)._replace(**flaw))

    assert gains(match.catch(1)) == []


def test_closing_the_tab_when_about_to_lose_still_loses(three):
    ada, bo, _ = three
    match = Match(ada, bo, limit=2, rated=True).catch(0).connect(bo).deal()
    while not match.table.seat(0).away:
        match.tick()

    match.catch(0)

    won_by_staying = gains(Match(*accounts("Di", "Ed"), limit=2, rated=True).catch(0, 0))
    assert match.game.status == "finished"
    assert gains(match)[0] <= won_by_staying[0] < 0
    assert gains(match)[1] == won_by_staying[1]


def test_a_match_that_everybody_closed_is_rated_as_it_stood_when_it_expires(three):
    ada, bo, _ = three
    match = Match(ada, bo, limit=3, rated=True).catch(0).connect()

    while match.table.phase != "over":
        match.tick()

    behind, ahead = gains(match)
    assert (match.game.status, ahead) == ("abandoned", 0)
    assert behind < 0


def test_nobody_locks_in_a_lead_by_leaving(three):
    match = Match(*three, limit=3, rated=True).catch(0, 0, 1).leave(*three)

    last, middle, leader = gains(match)
    assert last < 0
    assert middle == leader == 0


def test_a_stand_ins_win_earns_nothing(three):
    ada, bo, _ = three
    match = Match(ada, bo, limit=2, rated=True).catch(1).leave(ada).catch(1)

    assert gains(match)[0] == 0
    assert ada.rating.mu == 25


def test_whoever_comes_back_is_rated_in_full(three):
    ada, bo, _ = three
    match = Match(ada, bo, limit=2, rated=True).catch(1, stand_ins=[0]).catch(1)

    assert gains(match)[0] > 0


def test_a_match_left_before_any_round_is_not_rated(three):
    assert gains(Match(*three, rated=True).leave(*three)) == []


def test_a_rebuild_gives_the_same_ratings_after_deletions_and_late_records(three):
    ada, bo, cy = three
    (di,) = accounts("Di")
    recorded_late = Match(ada, bo, rated=True).catch(0, record=False)
    Match(ada, bo, cy, rated=True).catch(1)
    recorded_late.record()
    Match(bo, cy, rated=True).catch(0)
    Match(ada, bo, limit=2, rated=True).catch(0).leave(ada, bo)
    Match(ada, di, limit=2, rated=True).catch(1).act(HandOverSeat(di.pk, None)).catch(1)
    players.delete(bo)
    before = everything()
    Rating.objects.update(mu=1, sigma=1, points=1, matches=99)
    RatingChange.objects.update(points=1, gain=1)

    call_command("rebuild_ratings", stdout=(output := StringIO()))

    assert everything() == before
    assert "Matches counted: 5." in output.getvalue()


def test_ratings_that_were_lost_are_rebuilt_from_the_matches_alone(three):
    for caught in (0, 1, 1):
        Match(*three, rated=True).catch(caught)
    standing = Rating.objects.order_by("player").values("player", "mu", "sigma", "points")
    before = list(standing.all())
    Rating.objects.all().delete()

    assert ratings.rebuild() == 3
    assert list(standing.all()) == before


@pytest.mark.django_db(transaction=True)
def test_matches_of_one_player_that_end_at_once_all_count():
    ada, *others = accounts("Ada", "Bo", "Cy", "Di", "Ed")
    matches = [Match(ada, other, rated=True).catch(1, record=False) for other in others]
    together = Barrier(len(matches))

    def record(match):
        together.wait()
        try:
            match.record()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(matches)) as pool:
        list(pool.map(record, matches))

    assert (ada.rating.matches, ada.rating.wins) == (4, 4)
    before = everything()
    ratings.rebuild()
    assert everything() == before
