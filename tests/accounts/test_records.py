"""What becomes of recorded matches when their players change."""

import pytest

from accounts.models import Player
from tests.accounts.support import PASSWORD, log_in_with_guest, sign_up
from tests.games.matches import Match

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture
def cy():
    return Player.objects.create_user("Cyrano")


def labels(match):
    return [seat.label for seat in match.game.seats.all()]


def test_a_guest_who_signs_up_keeps_their_matches(guest, cy, client_of):
    match, client = Match(guest, cy).catch(1), client_of(guest)
    sign_up(client, "Bo Peep")
    assert match.code in client.get("/history/").text
    assert labels(match) == ["Bo Peep", "Cyrano"]


def test_a_guest_who_logs_in_adds_their_matches_to_the_accounts(ada, guest, cy, client_of):
    matches = [Match(ada, cy).catch(1), Match(guest, cy).catch(0), Match(ada, guest).catch(0)]
    client = client_of(guest)
    log_in_with_guest(client, "Ada")
    history = client.get("/history/").text
    assert [match.code in history for match in matches] == [True, True, True]
    assert labels(matches[1]) == ["Ada", "Cyrano"]


def test_the_download_has_a_players_own_matches_only(ada, guest, cy, client_of):
    own, others = Match(ada, cy).catch(1), Match(guest, cy).catch(1)
    download = client_of(ada).get("/account/data/").getvalue().decode()
    assert (own.code in download, others.code in download) == (True, False)


def test_a_deleted_player_leaves_other_peoples_history_whole(ada, cy, client_of):
    match = Match(ada, cy, rated=True).catch(1)
    client_of(ada).post("/account/delete/", {"password": PASSWORD})
    for page in ("/history/", f"/matches/{match.code}/"):
        text = client_of(cy).get(page).text
        assert ("Former player" in text, ">Ada<" in text) == (True, False)
    assert match.game.rounds.get().reactions.count() == 2


def test_the_admin_can_delete_a_player_who_has_a_rating(
    ada, cy, client_of, django_capture_on_commit_callbacks
):
    match = Match(ada, cy, rated=True).catch(1)
    operator = client_of(Player.objects.create_superuser("Operator"))
    with django_capture_on_commit_callbacks(execute=True):
        operator.post(f"/admin/accounts/player/{ada.pk}/delete/", {"post": "yes"})
    assert labels(match) == ["Former player", "Cyrano"]
