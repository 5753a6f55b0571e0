import pytest
from django.urls import reverse

from accounts.models import Player
from tests.games.matches import Match, accounts

pytestmark = pytest.mark.django_db


@pytest.fixture
def game(client):
    client.force_login(Player.objects.create_superuser("Operator"))
    return Match(*accounts("Ada", "Bo"), rated=True).catch(0).game


def test_games_are_found_by_code_or_name(client, game):
    for text in (game.code.lower(), "ada"):
        page = client.get(reverse("admin:games_game_changelist"), {"q": text})
        assert "\u2068Ada\u2069, \u2068Bo\u2069" in page.text


def test_a_game_shows_its_seats_and_leads_to_its_rounds_but_cannot_be_changed(client, game):
    address = reverse("admin:games_game_change", args=[game.pk])

    page = client.get(address).text

    assert reverse("match", args=[game.code]) in page
    assert "Lost" in page
    assert client.post(address, {"limit": 5}).status_code == 403
    assert client.post(reverse("admin:games_game_delete", args=[game.pk])).status_code == 403


def test_ratings_are_listed(client, game):
    assert ">Bo<" in client.get(reverse("admin:games_rating_changelist")).text


def test_games_are_filtered_by_what_was_played(client, game):
    pig = Match(*accounts("Cy", "Di"), game="pig").false_call(0).game

    listed = client.get(reverse("admin:games_game_changelist"), {"preset": "pig"}).text

    assert (pig.code in listed, game.code in listed) == (True, False)
