"""However much has been played, each page of the record asks the database equally often."""

import pytest
from django.urls import reverse

from accounts.signals import data_requested
from tests.web.matches import Match, accounts

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("matches", "others", "limit"), [(1, 2, 1), (4, 5, 3)])
def test_query_counts_are_fixed(client, django_assert_num_queries, matches, others, limit):
    ada, *rest = accounts("Ada", *[f"Player {number}" for number in range(others)])
    for _ in range(matches):
        code = Match(ada, *rest, limit=limit, rated=True).catch(*[0] * limit).code
    client.force_login(ada)
    # Two of each are the session and its player.
    expected = {
        reverse("history"): 5,
        reverse("history") + "?result=lost&against=people&opponent=player": 6,
        reverse("history_export"): 4,
        reverse("match", args=[code]): 6,
        reverse("replay", args=[code, 1]): 9,
        reverse("stats"): 11,
        reverse("player_stats", args=[ada.pk]): 12,
        reverse("leaderboard"): 7,
    }

    for address, queries in expected.items():
        with django_assert_num_queries(queries, info=address):
            assert client.get(address).status_code == 200
    with django_assert_num_queries(4):
        data_requested.send(None, player=ada)
