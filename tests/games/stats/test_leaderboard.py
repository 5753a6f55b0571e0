import pytest
from django.urls import reverse

from games.stats import views
from tests.games.matches import Match, accounts

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def five_matches(*seats):
    """Enough for a rank. The first seat loses them all."""
    return [Match(*seats, rated=True).catch(0) for _ in range(5)][-1]


def standing(client, **query):
    lines = client.get(reverse("leaderboard"), query).context["lines"]
    return [(rank, rating.player.name) for rank, rating in lines]


def test_equal_ratings_share_a_rank_across_pages(client, monkeypatch):
    monkeypatch.setattr(views, "PLAYERS_A_PAGE", 2)
    five_matches(*accounts("Ada", "Bo", "Cy", "Di"))

    assert standing(client) == [(1, "Bo"), (1, "Cy")]
    assert standing(client, page=2) == [(1, "Di"), (4, "Ada")]


def test_deleted_and_deactivated_players_are_left_out(client):
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    five_matches(ada, bo, cy)
    bo.delete()
    cy.is_active = False
    cy.save()

    assert standing(client) == [(1, "Ada")]
    assert client.get(reverse("player_stats", args=[cy.pk])).status_code == 404


def test_it_tells_you_your_place_and_names_no_table(client):
    ada, bo = accounts("Ada", "<b>Bo")
    match = five_matches(ada, bo)
    client.force_login(ada)

    page = client.get(reverse("leaderboard")).text

    assert f"You are number 2 of 2, with a rating of {ada.rating.points}." in page
    assert "&lt;b&gt;Bo" in page
    assert match.code not in page


def test_an_empty_leaderboard_says_how_to_get_on_it(client):
    page = client.get(reverse("leaderboard")).text

    assert "Nobody is on the leaderboard yet" in page
    assert "Create an account" in page


def test_a_rating_is_provisional_and_listed_apart_until_its_fifth_match(client):
    ada, bo, cy = accounts("Ada", "Bo", "Cy")
    five_matches(ada, bo)
    for _ in range(4):
        Match(bo, cy, rated=True).catch(0)
    client.force_login(cy)

    page = client.get(reverse("leaderboard"))

    assert cy.rating.points > bo.rating.points
    assert standing(client) == [(1, "Bo"), (2, "Ada")]
    assert page.context["provisional"] == [cy.rating]
    for text in (page.text, client.get(reverse("stats")).text):
        assert "Provisional: 1 more rated match to get a rank." in text

    Match(bo, cy, rated=True).catch(0)

    assert standing(client)[0] == (1, "Cy")
    assert "Provisional" not in client.get(reverse("leaderboard")).text
