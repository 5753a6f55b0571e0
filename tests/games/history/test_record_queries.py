"""However much has been played, each page of the record asks the database equally often."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.games.matches import Match, accounts

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("matches", "others", "limit"), [(5, 2, 1), (7, 5, 3)])
def test_query_counts_are_fixed(client, django_assert_num_queries, matches, others, limit):
    ada, *rest = accounts("Ada", *[f"Player {number}" for number in range(others)])
    for _ in range(matches):
        code = Match(ada, *rest, limit=limit, rated=True).catch(*[0] * limit).code
    client.force_login(ada)
    # Two of each are the session and its player.
    expected = {
        reverse("history"): 6,
        reverse("history") + "?result=lost&against=people&opponent=player": 7,
        reverse("match", args=[code]): 7,
        reverse("replay", args=[code, limit]): 8,
        reverse("stats"): 12,
        reverse("player_stats", args=[ada.pk]): 13,
        reverse("leaderboard"): 8,
    }

    for address, queries in expected.items():
        with django_assert_num_queries(queries, info=address):
            assert client.get(address).status_code == 200
    for download, queries in [("history_export", 7), ("account_download", 20)]:
        with django_assert_num_queries(queries, info=download):
            client.get(reverse(download)).getvalue()


@pytest.mark.parametrize(
    "address",
    ["/history/?game=pig&result=won&against=people&opponent=b", "/stats/", "/stats/?game=pig"],
)
def test_going_through_a_players_seats_reads_indexes_alone(client, address):
    ada, bo = accounts("Ada", "Bo")
    Match(ada, bo, game="pig").catch(1)
    client.force_login(ada)

    with CaptureQueriesContext(connection) as queries:
        client.get(address)

    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {q['sql']}").fetchall() for q in queries]
    # The page's own twenty matches are read whole, by their keys or their games.
    steps = [step for plan in plans for *_, step in plan if "seats_" in step]
    assert any("seats_at_a_table" in step for step in steps)
    assert any("seats_of_a_player" in step for step in steps)
    assert [step for step in steps if "COVERING" not in step] == []
    names = [plan for q, plan in zip(queries, plans, strict=True) if "DISTINCT" in q["sql"]]
    assert all("COVERING INDEX seats_at_a_table" in str(plan) for plan in names)
    assert len(names) == ("opponent" in address)
