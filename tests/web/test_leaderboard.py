import pytest
from django.urls import reverse

from games.views import stats
from tests.web.matches import Match, accounts

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def standing(client, **query):
    lines = client.get(reverse("leaderboard"), query).context["lines"]
    return [(rank, rating.player.name) for rank, rating in lines]


def test_equal_ratings_share_a_rank_across_pages(client, monkeypatch):
    monkeypatch.setattr(stats, "PLAYERS_A_PAGE", 2)
    Match(*accounts("Ada", "Bo", "Cy", "Di"), rated=True).catch(0)

    assert standing(client) == [(1, "Bo"), (1, "Cy")]
    assert standing(client, page=2) == [(1, "Di"), (4, "Ada")]


def test_deleted_and_deactivated_players_are_left_out(client):
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    Match(ada, bo, cy, rated=True).catch(0)
    bo.delete()
    cy.is_active = False
    cy.save()

    assert standing(client) == [(1, "Ada")]
    assert client.get(reverse("player_stats", args=[cy.pk])).status_code == 404


def test_it_tells_you_your_place_and_names_no_table(client):
    ada, bo = accounts("Ada", "<b>Bo")
    match = Match(ada, bo, rated=True).catch(0)
    client.force_login(ada)

    page = client.get(reverse("leaderboard")).text

    assert f"You are number 2 of 2, with a rating of {ada.rating.points}." in page
    assert "&lt;b&gt;Bo" in page
    assert match.code not in page


def test_an_empty_leaderboard_says_how_to_get_on_it(client):
    page = client.get(reverse("leaderboard")).text

    assert "First place is free" in page
    assert "Create an account" in page
