import re

import pytest

from accounts import signals, tokens
from accounts.models import Player, Token
from tests.accounts.support import PASSWORD

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def test_a_token_is_shown_once_and_stored_only_as_a_digest(ada, client_of):
    client = client_of(ada)
    response = client.post("/account/tokens/", {"label": "<b>my bot</b>"})
    [secret] = re.findall(r"sleep_\w{48}", response.text)
    assert tokens.player_for(secret) == ada
    assert "no-store" in response["Cache-Control"]

    page = client.get("/account/").text
    assert "&lt;b&gt;my bot&lt;/b&gt;" in page
    for place in (page, Token.objects.values().get(), dict(client.session), client.cookies):
        assert secret.removeprefix("sleep_") not in str(place)


@pytest.mark.parametrize("token", ["", "sleep_", "\0", "\ud800", "é" * 5000], ids=len)
def test_anything_else_is_nobodys_token(ada, token):
    tokens.issue(ada)
    assert tokens.player_for(token) is None


def test_the_stored_digest_is_no_token(ada):
    tokens.issue(ada)
    assert tokens.player_for(Token.objects.get().digest) is None


def test_a_deactivated_players_token_is_refused(ada):
    secret = tokens.issue(ada)
    Player.objects.update(is_active=False)
    assert tokens.player_for(secret) is None


def test_revoking_is_announced_once_that_token_and_no_other_has_ended(ada, client_of, listen):
    secrets = [tokens.issue(ada), tokens.issue(ada)]
    heard = listen(
        signals.credentials_changed,
        lambda player_id: (player_id, [tokens.player_for(secret) for secret in secrets]),
    )
    client_of(ada).post(f"/account/tokens/{Token.objects.first().pk}/revoke/")
    assert heard == [(ada.pk, [None, ada])]


def test_somebody_elses_token_is_not_found(ada, guest, client_of):
    secret = tokens.issue(ada)
    for other in (guest, Player.objects.create_user("Cy")):
        for token_id in (Token.objects.get().pk, 10**30):
            assert client_of(other).post(f"/account/tokens/{token_id}/revoke/").status_code == 404
    assert tokens.player_for(secret) == ada


def test_revoking_twice_says_that_it_is_done(ada, client_of):
    tokens.issue(ada)
    client, path = client_of(ada), f"/account/tokens/{Token.objects.get().pk}/revoke/"
    assert "The token has been revoked." in client.post(path, follow=True).text
    again = client.post(path, follow=True)
    assert (again.status_code, "had already been revoked" in again.text) == (200, True)


def test_revoking_after_the_session_has_ended_leads_through_login_to_the_account(client, ada):
    tokens.issue(ada)
    login_page = client.post(f"/account/tokens/{Token.objects.get().pk}/revoke/").url
    page = client.post(login_page, {"login": "Ada", "password": PASSWORD}, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, "/account/")


def test_a_reload_makes_no_second_token_and_a_new_form_does(ada, client_of):
    client = client_of(ada)

    def filled_in():
        [form_id] = re.findall(r'name="form_id" value="(.+?)"', client.get("/account/").text)
        return {"label": "my bot", "form_id": form_id}

    form = filled_in()
    [secret] = re.findall(r"sleep_\w{48}", client.post("/account/tokens/", form).text)
    reloaded = client.post("/account/tokens/", form, follow=True).text
    assert ("has already been made" in reloaded, secret in reloaded) == (True, False)
    assert (Token.objects.count(), tokens.player_for(secret)) == (1, ada)
    client.post("/account/tokens/", filled_in())
    assert Token.objects.count() == 2


def test_a_get_neither_makes_nor_revokes_a_token(ada, client_of):
    secret, client = tokens.issue(ada), client_of(ada)
    client.get("/account/tokens/")
    client.get(f"/account/tokens/{Token.objects.get().pk}/revoke/")
    assert (Token.objects.count(), tokens.player_for(secret)) == (1, ada)


def test_a_player_has_at_most_ten_tokens(ada, client_of):
    client = client_of(ada)
    responses = [client.post("/account/tokens/", {"label": "one more"}) for _ in range(11)]
    assert "at most 10 tokens" in responses[-1].text
    assert 'value="one more"' in responses[-1].text
    assert Token.objects.count() == 10


@pytest.mark.parametrize(
    ("label", "complaint"), [("x" * 41, "at most 40"), ("a\nb", "control"), ("a\0b", "Null")]
)
def test_a_bad_label_is_explained(ada, client_of, label, complaint):
    assert complaint in client_of(ada).post("/account/tokens/", {"label": label}).text
    assert not Token.objects.exists()
