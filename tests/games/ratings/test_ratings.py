from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from django.utils.html import strip_tags
from openskill.models import BradleyTerryFull

from accounts import players
from games import ratings
from games.models import Rating, RatingChange, Seat
from games.records import outcomes, upgrade
from games.rules.actions import HandOverSeat
from tests.games.matches import Match, accounts
from tests.games.stats.figures import stats_of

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


def test_at_two_seats_ratings_are_openskills(three):
    Match(*three[:2], rated=True).catch(0)

    model = BradleyTerryFull()
    expected = model.rate([[model.rating()], [model.rating()]], ranks=[2, 1])
    for player, (skill,) in zip(three, expected, strict=False):
        assert (player.rating.mu, player.rating.sigma) == pytest.approx((skill.mu, skill.sigma))
        assert player.rating.points == 1000 + round(40 * (skill.mu - 3 * skill.sigma))
    assert [player.rating.wins for player in three[:2]] == [0, 1]


def test_third_place_gains_less_than_the_winners():
    match = Match(*accounts("Ada", "Bo", "Cy", "Di"), limit=2, rated=True).catch(2, 3, 3)

    assert gains(match) == [102, 102, -3, -73]


def test_a_knockout_is_rated_by_who_stayed_longest(three):
    assert gains(Match(*three, game="spoons", rated=True).catch(2, 0)) == [32, 138, -73]


def test_an_abandoned_knockout_is_rated_as_it_stood():
    four = accounts("Ada", "Bo", "Cy", "Di")
    match = Match(*four, game="spoons", rated=True).catch(3, 0).leave(*four)

    assert gains(match) == [-3, 0, 0, -73]


def test_house_rules_spoil_a_rated_match(three):
    assert gains(Match(*three, game="donkey", ending="limit", rated=True).catch(0)) == []


def test_an_account_deleted_in_mid_match_is_rated_as_itself():
    def champion_and_newcomer(*names):
        champion, loser, newcomer = accounts(*names)
        for _ in range(3):
            Match(champion, loser, rated=True).catch(1)
        return champion, Match(champion, newcomer, rated=True)

    _, kept = champion_and_newcomer("Ada", "Bo", "Cy")
    champion, match = champion_and_newcomer("Di", "Ed", "Flo")
    key = champion.pk
    players.delete(champion)
    match.act(HandOverSeat(key, None)).catch(0)
    kept.catch(0)

    assert gains(match)[1] == gains(kept)[1] > 138
    before = everything()
    ratings.rebuild()
    assert everything() == before


def test_what_an_earlier_version_rated_is_rated_again_once(three):
    for caught in (0, 1, 1):
        match = Match(*three, rated=True).catch(caught)
    before = everything()
    # As 1.0.0 leaves its last match: with no places, and with figures of its own.
    Seat.objects.filter(game=match.game).update(place=None)
    RatingChange.objects.filter(seat__game=match.game).update(by_places=False, gain=57)
    Rating.objects.update(mu=1, points=1)

    upgrade.finish()

    assert everything() == before
    assert [seat.place for seat in match.game.seats.all()] == [1, 3, 1]
    assert not RatingChange.objects.filter(by_places=False).exists()


def test_the_finish_screen_is_told_the_change_once_it_is_recorded(client, three):
    ada, bo, cy = three
    match = Match(ada, bo, rated=True).catch(0, record=False)
    address = reverse("afterword", args=[match.code])
    client.force_login(ada)
    assert client.get(address).status_code == 202

    match.record()

    assert " ".join(strip_tags(client.get(address).text).split()) == (
        "Your rating: 927 Rating change: −73 Provisional: 4 more rated matches to get a rank."
        " Keep this group"
    )
    client.force_login(cy)
    assert client.get(address).status_code == 204
    client.logout()
    assert client.get(address).status_code == 204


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
    results = stats_of(ada).results
    assert (results.against_bots["easy"], results.without_bots) == ((50, 50), (1, 1))


def test_a_casual_match_between_accounts_is_not_rated(three):
    assert gains(Match(*three).catch(1)) == []


@pytest.mark.parametrize("flaw", [{"by_token": True}, {"bot": "easy"}, {"head_start_ms": 1}])
def test_a_token_a_bot_or_a_head_start_spoils_a_rated_match(three, flaw):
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
