"""Whatever happens to the record, stats from kept totals are those of counting afresh."""

from random import Random

import pytest
from django.core.cache import cache
from redis.exceptions import RedisError

from accounts import players
from games.models import Reaction, Seat
from games.records import outcomes, upgrade
from games.stats import figures, totals
from tests.games.matches import Match, accounts, guest
from tests.games.stats.figures import stats_of

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture(autouse=True)
def keep_all(monkeypatch):
    monkeypatch.setattr(totals, "KEPT_FROM_MATCHES", 1)
    monkeypatch.setattr(totals, "RIVALS", 2)
    cache.clear()
    yield
    cache.clear()


def shown(player):
    return [
        (stats_of(player, game), figures.head_to_head(player, game=game)) for game in (None, "pig")
    ]


def afresh(player):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(totals.settings, "SLEEP_VERSION", "never-kept")
        patch.setattr(totals, "KEPT_FROM_MATCHES", 10**9)
        return shown(player)


def test_totals_that_grew_match_by_match_are_those_of_one_count():
    luck, (ada, *others) = Random(1), accounts("Ada", "Bo", "Cy", "Di", "Ed")
    for _ in range(12):
        game = luck.choice(["sleep", "pig"])
        match = Match(ada, *luck.sample(others, 2), "easy", game=game, ending="limit")
        match.catch(luck.randrange(4)) if luck.random() < 0.8 else match.leave(*match.players)
        assert shown(ada) == afresh(ada)
    assert stats_of(ada).results.best_streak > 1


def test_a_match_is_read_once(monkeypatch):
    ada, bo = accounts("Ada", "Bo")
    read = []
    add = totals._add_finished
    monkeypatch.setattr(totals, "_add_finished", lambda *a: read.append(a[1]) or add(*a))
    for loser in (0, 1):
        Match(ada, bo).catch(loser)
        stats_of(ada)
        stats_of(ada)
    assert read == [["lost"], ["won"]]


def own_guest_logs_in(cast):
    players.merge(cast["own guest"], cast["Ada"])


def a_seldom_met_guest_logs_in(cast):
    players.merge(cast["other guest"], cast["Bo"])


def a_rival_is_deleted(cast):
    players.delete(cast["Bo"])


def an_older_match_ends(cast):
    cast["long match"].catch(0)


def a_late_call_is_added(cast):
    own = Reaction.objects.filter(seat__player=cast["Ada"], milliseconds=None)[0]
    Reaction.objects.filter(pk=own.pk).update(late_ms=777)
    outcomes.sum_up_again(own.seat.game)


def a_match_of_an_old_server_is_given_places(cast):
    upgrade.finish()


def a_given_name_ends(cast):
    cast["Bo"].seats.update(alias=False)


def a_match_is_deleted(cast):
    cast["Ada"].seats.exclude(outcome="")[0].game.delete()


@pytest.mark.parametrize(
    "change",
    [
        own_guest_logs_in,
        a_seldom_met_guest_logs_in,
        a_rival_is_deleted,
        an_older_match_ends,
        a_late_call_is_added,
        a_match_of_an_old_server_is_given_places,
        a_given_name_ends,
        a_match_is_deleted,
    ],
)
def test_a_change_to_the_past_is_noticed(change):
    ada, bo, cy, di = accounts("Ada", "Bo", "Cy", "Di")
    cast = {"Ada": ada, "Bo": bo, "own guest": guest("Ed"), "other guest": guest("Flo")}
    cast["long match"] = Match(ada, bo)
    Match(cast["own guest"], bo).catch(0)
    Match(ada, cast["other guest"]).catch(0)
    Match(ada, bo, cy, di).catch(1)
    Seat.objects.filter(game=Match(ada, bo).catch(1).game).update(place=None)
    Match(ada, bo, cy).catch(2).game.seats.filter(player=bo).update(alias=True)
    before = shown(ada)

    change(cast)

    assert shown(ada) == afresh(ada) != before


def test_stats_do_without_a_cache_that_is_away(monkeypatch):
    def fail(*args):
        raise RedisError

    ada, bo = accounts("Ada", "Bo")
    Match(ada, bo).catch(1)
    monkeypatch.setattr(cache, "get", fail)
    monkeypatch.setattr(cache, "set", fail)
    assert stats_of(ada).results.overall == (1, 1)


def test_totals_go_with_their_player():
    ada, bo = accounts("Ada", "Bo")
    Match(ada, bo, game="pig", ending="limit").catch(1)
    shown(ada)
    keys = [totals._key(ada, game) for game in (None, "pig")]
    assert len(cache.get_many(keys)) == 2
    players.delete(ada)
    assert cache.get_many(keys) == {}
