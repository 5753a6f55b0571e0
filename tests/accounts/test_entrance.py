import pytest
from django.test import Client

from accounts import sessions, signals
from accounts.models import Player
from tests.accounts.support import PASSWORD, errors, log_in, sign_up, who

pytestmark = pytest.mark.django_db

INVITE = "/t/K7QX2M/"


def test_a_name_and_a_password_make_an_account(client):
    assert sign_up(client, "Ada Lovelace").url == "/"
    player = who(client)
    assert (player.name, player.email, player.is_guest) == ("Ada Lovelace", "", False)
    assert player.check_password(PASSWORD)


def test_a_family_can_share_an_email_address(client, ada):
    sign_up(client, "Byron", email="Ada@Example.org")
    assert who(client).email == ada.email


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"password": "short"}, "at least 8 characters"),
        ({"password": "password1"}, "too common"),
        ({"password": "ada lovelace"}, "too similar to the name"),
        ({"password": "a quiet\0pillow"}, "Null characters"),
        ({"password2": "something else"}, "same password"),
        ({"email": "ada at home"}, "valid email"),
        ({"email": f"{'a' * 250}@example.org"}, "at most 254"),
    ],
)
def test_a_refused_sign_up_says_why_and_keeps_the_name(client, fields, complaint):
    response = sign_up(client, "Ada Lovelace", **fields)
    assert complaint in errors(response)
    assert 'value="Ada Lovelace"' in response.text
    assert not Player.objects.exists()


@pytest.mark.parametrize("enter", [sign_up, log_in])
@pytest.mark.parametrize(
    ("name", "complaint"),
    [(" ", "Type a name"), ("A\0da", "control"), ("\u3164", "visible"), ("x" * 25, "at most 24")],
)
def test_a_bad_name_is_explained(client, enter, name, complaint):
    assert complaint in errors(enter(client, name))


def test_a_wrong_password_tells_nothing_of_the_name(client, ada, guest):
    Player.objects.create_user("Cy", PASSWORD, is_active=False)
    attempts = [("Ada", "wrong"), ("Nobody", PASSWORD), ("Cy", "wrong"), ("Bo", guest.password)]
    for name, password in attempts:
        assert errors(log_in(client, name, password)) == "That name and password do not match."
    assert who(client) is None


def test_a_deactivated_player_who_gives_the_right_password_is_told_why(guest, client_of):
    Player.objects.create_user("Cy", PASSWORD, is_active=False)
    client = client_of(guest)
    for _ in range(11):  # More than the limit on wrong ones.
        assert "this account is blocked" in errors(log_in(client, "CY"))
    assert who(client) == guest


def test_a_deactivated_account_allows_no_more_guesses_than_any_other(client):
    Player.objects.create_user("Cy", PASSWORD, is_active=False)
    for _ in range(10):
        log_in(client, "Cy", "wrong")
    assert "limit of 10 wrong passwords" in errors(log_in(client, "Cy"))


@pytest.mark.parametrize("as_guest", [False, True])
@pytest.mark.parametrize(
    ("page", "mistake", "correction"),
    [
        ("/login/", {"login": "Ada", "password": "wrong"}, {"password": PASSWORD}),
        (
            "/signup/",
            {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD},
            {"username": "Cy"},
        ),
    ],
)
def test_the_way_back_to_an_invite_survives_a_mistake(
    ada, guest, client_of, as_guest, page, mistake, correction
):
    client = client_of(guest) if as_guest else Client()
    hidden_field = f'name="next" value="{INVITE}"'
    assert hidden_field in client.get(page, {"next": INVITE}).text
    assert hidden_field in client.post(page, {**mistake, "next": INVITE}).text
    assert client.post(page, {**mistake, **correction, "next": INVITE}).url == INVITE
    assert not who(client).is_guest


@pytest.mark.parametrize(("page", "other"), [("/login/", "/signup/"), ("/signup/", "/login/")])
def test_login_and_sign_up_pass_the_invite_to_each_other(client, page, other):
    assert f'href="{other}?next=%2Ft%2FK7QX2M%2F"' in client.get(page, {"next": INVITE}).text


@pytest.mark.parametrize(
    "target",
    ["https://example.org/", "//example.org/", "/\\example.org", "http://[", "word", "/" * 20_000],
    ids=lambda target: target[:20],
)
def test_next_leads_nowhere_but_this_site(client, ada, target):
    assert client.post("/login/", {"login": "Ada", "password": PASSWORD, "next": target}).url == "/"
    assert client.post("/logout/", {"next": target}).url == "/"


@pytest.mark.parametrize("page", ["/login/", "/signup/"])
def test_somebody_with_an_account_is_sent_on(ada, client_of, page):
    assert client_of(ada).get(page, {"next": INVITE}).url == INVITE


def test_signing_up_cannot_overwrite_the_account_that_is_logged_in(ada, client_of):
    sign_up(client_of(ada), "Eve")
    assert [player.name for player in Player.objects.all()] == ["Ada"]


def test_only_a_post_logs_out(ada, client_of):
    client = client_of(ada)
    assert client.get("/logout/").status_code == 200
    assert who(client) == ada
    client.post("/logout/")
    assert who(client) is None


def test_a_guest_is_warned_before_logging_out(guest, client_of):
    assert "needs their key to come back" in client_of(guest).get("/logout/").text


def test_logout_is_announced_once_that_session_and_no_other_has_ended(ada, client_of, listen):
    tablet, phone = client_of(ada), client_of(ada)
    keys = [tablet.session.session_key, phone.session.session_key]
    heard = listen(
        signals.credentials_changed,
        lambda player_id: (player_id, [sessions.player_for(key) for key in keys]),
    )
    tablet.post("/logout/")
    assert heard == [(ada.pk, [None, ada])]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    "key", ["", "x", "x" * 32, "x" * 5000, "abcdefgh\0", "abcdefgh\ud800"], ids=len
)
def test_an_unknown_session_is_nobody(key):
    assert sessions.player_for(key) is None


@pytest.mark.parametrize("change", [{"is_active": False}, {"password": "changed"}])
def test_a_session_ends_with_deactivation_or_a_new_password(ada, client_of, change):
    key = client_of(ada).session.session_key
    assert sessions.player_for(key) == ada
    Player.objects.update(**change)
    assert sessions.player_for(key) is None
