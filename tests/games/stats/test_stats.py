"""The expected figures were worked out from the comments beside each match, not by the code."""

import pytest
from django.urls import reverse

from accounts import players
from games.models import Rating, Seat
from games.stats import figures
from games.stats.figures import Rival, Rounds, Tally
from tests.games.matches import OPENS, Match, accounts, guest
from tests.games.stats.figures import rivals_of, stats_of

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture
def ada():
    ada, bo = accounts("Ada", "Bo")
    cy = guest("Cy")
    # Won alone. Caught: Ada 0, Bo 1, Cy 2.
    match = Match(ada, bo, cy, limit=2).round(OPENS, 300, 400).round(250, 500, OPENS)
    match.round(350, OPENS, 600, false_calls=[0, 0, 1])
    # Shared with Bo and Hard. Her 99 ms wins the race but is no record.
    Match(ada, bo, "easy", "hard").round(99, OPENS, 2000, 800)
    # Abandoned after one round, which caught her.
    Match(ada, "medium", "medium", limit=3).round(1500, OPENS, 1300).leave(ada)
    # Won. At two seats nobody is timed.
    Match(ada, "easy").round(OPENS, None)
    # Lost: Ada 2, Bo 0, Cy 1. A stand-in opened one round and was caught in another.
    match = Match(ada, bo, cy, limit=2).round(2100, OPENS, 400, stand_ins=[0])
    match.round(OPENS, 300, 450, stand_ins=[0]).round(700, 200, OPENS, false_calls=[0])
    # Shared with Cy, in 100 ms.
    Match(ada, bo, cy).round(100, 500, OPENS)
    # Neither of these is over.
    Match(ada, bo, cy, limit=3).round(150, OPENS, 400)
    Match(ada, bo, start=False)
    return ada


def test_results(ada):
    results = stats_of(ada).results

    assert results.overall == Tally(matches=5, wins=4)
    assert (results.overall.percent, results.shared_wins, results.abandoned) == (80, 2, 1)
    assert results.recent == ["won", "shared", "won", "lost", "shared"]
    assert (results.streak, results.best_streak) == (1, 3)


def test_each_bot_level_is_counted_apart(ada):
    results = stats_of(ada).results

    assert results.without_bots == Tally(3, 2)
    assert results.against_bots == {
        **dict.fromkeys(("medium", "expert", "master"), (0, 0)),
        "easy": Tally(2, 2),
        "hard": Tally(1, 1),
    }


def test_rounds_leave_out_a_stand_ins_play(ada):
    chance = pytest.approx(3 / 3 + 1 / 4 + 1 / 3 + 1 / 2 + 1 / 3 + 1 / 3)

    assert stats_of(ada).rounds == Rounds(
        played=8, caught=2, expected_caught=chance, opened=2, false_calls=3
    )


def test_reflexes_leave_out_a_stand_in_and_times_under_100_ms(ada):
    reflexes = stats_of(ada).reflexes

    # 100, 250, 350, 700, 1500
    assert (reflexes.races, reflexes.best, reflexes.median) == (5, 100, 350)
    assert [sample.value for sample in reflexes.trend] == [300, 1500, 700, 100]


def test_head_to_head(ada):
    assert rivals_of(ada) == [
        Rival("Bo", "Bo", matches=4, ahead=2, level=1, behind=1),
        Rival("Cy", "Cy", matches=3, ahead=1, level=1, behind=1),
    ]


def test_a_rival_who_never_came_was_not_met(client):
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    code = Match(ada, bo, cy).round(OPENS, 500, 400, stand_ins=[1]).code
    bo.seats.update(awaited=True)
    client.force_login(ada)

    assert [rival.name for rival in rivals_of(ada)] == ["Cy"]
    listed = [code in client.get(reverse("history"), {"player": each.pk}).text for each in (bo, cy)]
    assert listed == [False, True]


def test_the_page_shows_the_figures(client, ada):
    client.force_login(ada)

    page = client.get(reverse("stats")).text

    for shown in [
        "<dd>80%</dd>",
        "2 of them shared",
        "longest: 3",
        "0.35 <small>",
        "(25%)",
        "(34%)",
    ]:
        assert shown in page
    assert 'aria-label="Typical reaction in seconds: from 0.3 to 0.1"' in page


def test_namesakes_are_never_merged():
    (ada,), anna, other = accounts("Ada"), guest("Anna"), guest("anna")
    Match(ada, anna, other).catch(1)

    assert [(rival.label, rival.ahead) for rival in rivals_of(ada)] == [
        ("Anna", 1),
        ("anna (2)", 0),
    ]


def test_a_loss_ends_the_streak():
    (ada,) = accounts("Ada")
    for caught in (1, 1, 0):
        Match(ada, "easy").catch(caught)

    results = stats_of(ada).results
    assert (results.streak, results.best_streak) == (0, 2)


def test_a_long_trend_is_the_median_of_each_run_of_matches(monkeypatch):
    monkeypatch.setattr(figures, "TREND_POINTS", 2)
    (ada,) = accounts("Ada")
    for time in (500, 900, 400, 300, 200, 290):
        Match(ada, "easy", "easy").round(time, OPENS, 2000)

    assert [sample.value for sample in stats_of(ada).reflexes.trend] == [500, 290]


def test_figures_follow_a_guest_who_logs_in():
    (ada,), visitor = accounts("Ada"), guest("Visitor")
    Match(ada, "easy", "easy").round(500, OPENS, 2000)
    Match(visitor, "easy", "easy").round(300, OPENS, 2000)

    players.merge(visitor, ada)

    stats = stats_of(ada)
    assert (stats.results.overall, stats.reflexes.median) == (Tally(2, 2), 400)


def test_a_match_abandoned_before_any_round_divides_nothing_by_zero(client):
    (ada,) = accounts("Ada")
    Match(ada, "easy").leave(ada)
    client.force_login(ada)

    assert "and 1 abandoned" in client.get(reverse("stats")).text


def test_a_lobby_that_closed_counts_for_nothing(client):
    (ada,) = accounts("Ada")
    Match(ada, "easy", start=False).leave(ada)
    client.force_login(ada)

    assert "Nothing to count yet" in client.get(reverse("stats")).text


def test_a_visitor_is_invited_to_play_or_log_in(client):
    page = client.get(reverse("stats")).text

    assert "Play now" in page
    assert f"{reverse('account_login')}?next=/stats/" in page


def test_others_see_an_accounts_figures_but_no_code_and_no_third_person(client, ada):
    Rating.objects.create(player=ada, mu=25, sigma=8, points=1000)
    address = reverse("player_stats", args=[ada.pk])
    anonymous = client.get(address).text
    client.force_login(Seat.objects.filter(name="Bo").first().player)
    for_bo = client.get(address)

    assert for_bo.context["rivals"] == {ada.pk: Rival("Ada", "Ada", 4, ahead=1, level=1, behind=2)}
    for page in (anonymous, for_bo.text):
        assert "<dd>80%</dd>" in page
        assert ">Cy<" not in page
        assert not [seat for seat in ada.seats.all() if seat.game.code in page]


def test_a_guests_stats_are_theirs_alone(client):
    cy = guest("Cy")
    Match(cy, "easy").catch(1)
    address = reverse("player_stats", args=[cy.pk])

    assert client.get(address).status_code == 404
    client.force_login(cy)
    assert "<dd>100%</dd>" in client.get(address).text


def test_an_unknown_player_is_not_found(client):
    assert client.get(reverse("player_stats", args=[10**30])).status_code == 404


@pytest.fixture
def cousins():
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    Match(ada, bo, cy, rated=True).round(300, OPENS, 400)
    # Second: she and Cy were both caught once, but Cy went out first.
    Match(ada, bo, cy, game="spoons").round(1200, OPENS, 1500).catch(0)
    return ada


def test_stats_can_be_narrowed_to_one_game(client, cousins):
    client.force_login(cousins)

    def shown(game):
        return client.get(reverse("stats"), {"game": game}).context

    assert shown("")["stats"].results.overall == Tally(2, 1)
    assert shown("sleep")["stats"].results.overall == Tally(1, 1)
    assert shown("spoons")["stats"].results.overall == Tally(1, 0)
    assert shown("spoons")["stats"].rounds.expected_caught == pytest.approx(1 / 3 + 1 / 2)
    assert shown("pig")["stats"] is None
    assert "All games" in client.get(reverse("stats"), {"game": "pig"}).text


def test_an_unknown_game_is_named(client, cousins):
    page = client.get(reverse("player_stats", args=[cousins.pk]), {"game": "snap"})

    assert (page.status_code, "snap is not one of" in page.text) == (400, True)


def test_head_to_head_goes_by_places_and_not_by_catches(cousins):
    assert list(figures.head_to_head(cousins, game="spoons").values()) == [
        Rival("Bo", "Bo", matches=1, ahead=0, level=0, behind=1),
        Rival("Cy", "Cy", matches=1, ahead=1, level=0, behind=0),
    ]


def test_quiet_and_loud_times_are_never_mixed(client, cousins):
    # House rules decide, not the game's name. And a race that nobody opened is loud.
    match = Match(cousins, "easy", "easy", signal="quiet", limit=2).round(1400, OPENS, 2000)
    match.round(500, 600, 2000, passes=200)

    stats = stats_of(cousins)

    assert (stats.reflexes.races, stats.reflexes.median) == (2, 400)
    assert (stats.quiet_reflexes.races, stats.quiet_reflexes.median) == (2, 1300)
    page = client.get(reverse("player_stats", args=[cousins.pk]), {"game": "spoons"}).text
    assert ("Time to notice" in page, "Reaction time" in page) == (True, False)
