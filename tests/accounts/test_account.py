import json

import pytest
from django.test import Client

from accounts import signals, tokens
from accounts.models import Player, Token
from tests.accounts.support import PASSWORD, errors, log_in, who

pytestmark = pytest.mark.django_db

FOR_GUESTS_TOO = [f"/account/{page}" for page in ("", "name/", "face/", "data/", "delete/")]
FOR_ACCOUNTS = ["/account/email/", "/account/password/", "/account/tokens/"]


@pytest.mark.parametrize("page", FOR_GUESTS_TOO + FOR_ACCOUNTS)
def test_a_visitor_is_asked_to_log_in(client, page):
    assert client.get(page).url == f"/login/?next={page}"


@pytest.mark.parametrize("page", FOR_ACCOUNTS)
def test_a_guest_is_asked_to_log_in_for_what_only_accounts_have(guest, client_of, page):
    assert client_of(guest).post(page).url == f"/login/?next={page}"


@pytest.mark.parametrize("page", FOR_GUESTS_TOO)
def test_a_guest_has_the_other_pages_and_no_cache_keeps_them(guest, client_of, page):
    response = client_of(guest).get(page)
    assert (response.status_code, "no-store" in response["Cache-Control"]) == (200, True)
    assert Player.objects.get() == guest


@pytest.mark.parametrize("page", ["/account/", "/account/delete/", "/login/"])
def test_a_name_is_plain_text_and_cannot_reorder_its_line(guest, client_of, page):
    Player.objects.update(name='<b>"علي"')
    main = client_of(guest).get(page, follow=True).text.partition("<main")[2]
    assert "<b>" not in main
    assert (
        main.count("علي") == main.count('<bdi translate="no">&lt;b&gt;&quot;علي&quot;</bdi>') == 1
    )


def test_more_tokens_cost_no_more_queries(ada, client_of, django_assert_num_queries):
    client = client_of(ada)
    for _ in range(3):
        with django_assert_num_queries(4):
            client.get("/account/")
        tokens.issue(ada)


def test_a_new_name_is_the_new_login_and_frees_the_old(ada, client_of, successions):
    client, other_device = client_of(ada), Client()
    client.post("/account/name/", {"name": " Lady  Ada "})
    assert who(client).name == "Lady Ada"
    assert successions == [(ada.pk, ada.pk, "Lady Ada")]
    log_in(other_device, "lady ada")
    assert who(other_device) == ada
    Player.objects.create_user("Ada")


def test_a_player_can_change_the_case_of_their_own_name(ada, client_of):
    client_of(ada).post("/account/name/", {"name": "ADA"})
    assert Player.objects.get().name == "ADA"


@pytest.mark.parametrize("checked", [True, False], ids=["before", "while the form was checked"])
def test_an_account_cannot_change_to_a_name_that_was_taken(
    ada, client_of, successions, monkeypatch, checked
):
    client = client_of(Player.objects.create_user("Cy"))
    if not checked:
        monkeypatch.setattr(Player, "check_name_is_free", lambda player, name: None)
    response = client.post("/account/name/", {"name": "\u0410da"})
    assert "That name is taken" in errors(response)
    assert (who(client).name, response.context["user"].name, successions) == ("Cy", "Cy", [])


def test_a_guest_can_change_to_any_name(ada, guest, client_of):
    client = client_of(guest)
    client.post("/account/name/", {"name": "Ada"})
    assert (who(client).name, who(client).is_guest) == ("Ada", True)


@pytest.mark.parametrize(
    ("email", "password", "stored"),
    [
        ("New@Example.org", PASSWORD, "new@example.org"),
        ("", PASSWORD, ""),
        ("new@example.org", "wrong", "ada@example.org"),
    ],
)
def test_the_email_changes_only_with_the_password(ada, client_of, email, password, stored):
    client_of(ada).post("/account/email/", {"email": email, "password": password})
    assert Player.objects.get().email == stored


def test_the_download_has_every_apps_part_and_no_secret(ada, client_of, guest):
    def part(player, **kwargs):
        return {"dreams": [player.name]}

    tokens.issue(ada, "my bot")
    signals.data_requested.connect(part)
    response = client_of(ada).get("/account/data/")
    signals.data_requested.disconnect(part)

    text = response.getvalue().decode()
    data = json.loads(text)
    assert response["Content-Disposition"] == 'attachment; filename="sleep-data.json"'
    assert (data["account"]["name"], data["account"]["email"]) == ("Ada", "ada@example.org")
    assert [token["label"] for token in data["tokens"]] == ["my bot"]
    assert data["dreams"] == ["Ada"]
    assert ada.password not in text
    assert Token.objects.get().digest not in text


def test_deleting_an_account_takes_its_password(ada, client_of):
    response = client_of(ada).post("/account/delete/", {"password": "wrong"})
    assert "not your password" in errors(response)
    assert Player.objects.get() == ada


def test_a_deleted_account_leaves_nothing_to_log_in_with(
    ada, client_of, listen, credentials_changed
):
    here, there, secret = client_of(ada), client_of(ada), tokens.issue(ada)
    leaving = listen(signals.player_leaving, lambda player: Player.objects.get(pk=player.pk).name)
    here.post("/account/delete/", {"password": PASSWORD})
    assert (who(here), who(there), tokens.player_for(secret)) == (None, None, None)
    assert (leaving, set(credentials_changed)) == (["Ada"], {ada.pk})
    assert not Player.objects.exists()


def test_a_guest_only_has_to_confirm(guest, client_of):
    client_of(guest).post("/account/delete/")
    assert not Player.objects.exists()
