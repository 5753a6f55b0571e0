import pytest
from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import ValidationError
from django.http import HttpResponse

from accounts import guests, sessions, signals, tokens
from accounts.limits import RateLimited
from accounts.models import Player
from accounts.names import clean_name
from tests.accounts.support import log_in, log_in_with_guest, sign_up, who

pytestmark = pytest.mark.django_db


@pytest.fixture
def sit_down(rf):
    """Ask for a page that needs a player, and return the session cookie that it sets."""

    def ask(name=None, session_key=""):
        def view(request):
            guests.ensure_player(request, name)
            return HttpResponse()

        request = rf.post("/", headers={"cookie": f"{settings.SESSION_COOKIE_NAME}={session_key}"})
        response = SessionMiddleware(AuthenticationMiddleware(view))(request)
        return response.cookies[settings.SESSION_COOKIE_NAME]

    return ask


def test_a_name_is_enough_to_be_logged_in_for_a_year(sit_down):
    cookie = sit_down(" Bo ")
    guest = sessions.player_for(cookie.value)
    assert (guest.name, guest.is_guest, guest.has_usable_password()) == ("Bo", True, False)
    assert cookie["max-age"] == 365 * 24 * 3600


def test_a_guest_without_a_name_is_given_one(sit_down):
    name = sessions.player_for(sit_down().value).name
    assert clean_name(name) == name


def test_a_returning_guest_is_the_same_player_with_a_renewed_cookie(sit_down):
    key = sit_down("Bo").value
    assert sit_down("Cy", key).value == key
    assert Player.objects.get().name == "Bo"


def test_an_address_gets_200_guests_an_hour_and_a_bad_name_costs_none(clock):
    with pytest.raises(ValidationError):
        guests.create_guest("", "192.0.2.1")
    for _ in range(200):
        guests.create_guest("Pupil", "192.0.2.1")
    with pytest.raises(RateLimited, match="200 new guests an hour") as refusal:
        guests.create_guest("Pupil", "192.0.2.1")
    assert refusal.value.retry_after == 3600
    guests.create_guest("Neighbour", "192.0.2.2")
    clock.now += 3601
    guests.create_guest("Pupil", "192.0.2.1")
    assert Player.objects.count() == 202


def test_sign_up_offers_a_guest_their_name(guest, client_of):
    assert 'value="Bo"' in client_of(guest).get("/signup/").text


def test_a_guest_who_signs_up_stays_the_same_player(guest, client_of, successions):
    client = client_of(guest)
    guest_key = client.session.session_key
    sign_up(client, "Bo Peep")
    assert who(client) == Player.objects.get(pk=guest.pk, name="Bo Peep", is_guest=False)
    assert successions == [(guest.pk, guest.pk, "Bo Peep")]
    assert sessions.player_for(guest_key) is None


def test_a_guest_who_logs_in_is_merged_into_the_account(
    ada, guest, client_of, successions, credentials_changed
):
    client, token = client_of(guest), tokens.issue(guest)
    log_in_with_guest(client, "Ada")
    assert who(client) == ada
    assert successions == [(guest.pk, ada.pk, "Ada")]
    assert credentials_changed == [guest.pk]
    assert list(Player.objects.all()) == [ada]
    assert tokens.player_for(token) is None


def test_a_wrong_password_leaves_a_guest_as_they_were(ada, guest, client_of, successions):
    client = client_of(guest)
    log_in(client, "Ada", "wrong")
    assert (who(client), successions) == (guest, [])


def test_a_merge_that_fails_leaves_the_guest_logged_in(ada, guest, client_of, listen):
    listen(signals.player_succeeded, lambda **players: 1 / 0)
    client = client_of(guest)
    with pytest.raises(ZeroDivisionError):
        log_in_with_guest(client, "Ada")
    assert who(client) == guest
