from io import StringIO

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import CommandError, call_command

from accounts import signals, tokens
from accounts.models import Player, Token
from tests.accounts.support import PASSWORD, log_in, who

# The admin's signals wait for a real commit.
pytestmark = pytest.mark.django_db(transaction=True)

PLAYERS = "/admin/accounts/player/"


@pytest.fixture
def operator(client_of):
    return client_of(Player.objects.create_superuser("Operator", PASSWORD))


def edit(client, player, **changes):
    no_tokens = {"tokens-TOTAL_FORMS": 0, "tokens-INITIAL_FORMS": 0}
    unchanged = {"name": player.name, "email": player.email, "is_active": True}
    return client.post(f"{PLAYERS}{player.pk}/change/", no_tokens | unchanged | changes)


def createsuperuser(name):
    call_command("createsuperuser", username=name, interactive=False, stdout=StringIO())


def test_createsuperuser_makes_an_account_that_opens_the_admin(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    createsuperuser("Zoë Night")
    log_in(client, "zoë night")
    assert who(client).name == "Zoë Night"
    assert client.get(PLAYERS).status_code == 200


def test_createsuperuser_keeps_the_rules_for_names(ada):
    for name, complaint in [("ADA", "taken"), ("\u0410da", "taken"), ("x" * 25, "at most 24")]:
        with pytest.raises(CommandError, match=complaint):
            createsuperuser(name)


def test_the_admin_takes_no_password_but_through_the_sites_limited_pages(
    client, operator, guest, client_of
):
    for visitor in (client, client_of(guest)):
        response = visitor.post("/admin/login/", {"username": "Operator", "password": PASSWORD})
        assert response.url == "/login/?next=/admin/"
    assert who(client) is None
    assert client.get(PLAYERS, follow=True).context["redirect_field_value"] == PLAYERS
    assert operator.post("/admin/password_change/").url == "/account/password/"


def test_an_ordinary_account_is_kept_out(ada, client_of):
    assert client_of(ada).get(PLAYERS, follow=True).status_code == 403


def test_players_are_found_and_shown_without_their_secrets(operator, ada, guest):
    tokens.issue(ada, "my bot")
    assert list(operator.get(PLAYERS, {"q": "bo"}).context["cl"].result_list) == [guest]
    page = operator.get(f"{PLAYERS}{ada.pk}/change/").text
    assert "my bot" in page
    assert ada.password not in page
    assert Token.objects.get().digest not in page


def test_deactivating_a_player_ends_their_sessions(operator, ada, client_of, credentials_changed):
    phone = client_of(ada)
    edit(operator, ada, is_active=False)
    assert (who(phone), credentials_changed) == (None, [ada.pk])


def test_a_rename_keeps_the_rules_and_is_announced(operator, ada, successions):
    assert "That name is taken" in edit(operator, ada, name="0perator").text
    edit(operator, ada, name="Lady Ada")
    assert successions == [(ada.pk, ada.pk, "Lady Ada")]
    assert Player.objects.get_by_natural_key("lady ada") == ada


def test_a_moderator_cannot_hand_out_rights(ada, client_of, permissions):
    moderator = Player.objects.create_user("Mod", is_staff=True)
    moderator.user_permissions.add(Permission.objects.get(codename="change_player"))
    edit(client_of(moderator), ada, name="Eda", is_superuser=True, email="mod@example.org")
    ada.refresh_from_db()
    assert (ada.name, ada.is_superuser, ada.email) == ("Eda", False, "ada@example.org")


def test_deleting_one_player_or_many_is_announced(operator, ada, guest, listen):
    leaving = listen(signals.player_leaving, lambda player: player.name)
    operator.post(f"{PLAYERS}{ada.pk}/delete/", {"post": "yes"})
    selection = {"action": "delete_selected", "_selected_action": guest.pk, "post": "yes"}
    operator.post(PLAYERS, selection)
    assert leaving == ["Ada", "Bo"]
    assert Player.objects.get().name == "Operator"


@pytest.fixture
def moderator(client_of, permissions):
    """Staff with every permission that there is, short of being a superuser."""
    player = Player.objects.create_user("Mod", is_staff=True)
    player.user_permissions.set(Permission.objects.all())
    return client_of(player)


@pytest.mark.parametrize("rights", [{"is_staff": True}, {"is_superuser": True}])
def test_only_a_superuser_acts_on_staff(moderator, rights):
    boss = Player.objects.create_user("Boss", **rights)
    report = boss.reports.create(name="Boss")

    assert edit(moderator, boss, name="Fool", is_active=False).status_code == 403
    moderator.post(f"{PLAYERS}{boss.pk}/delete/", {"post": "yes"})
    for action in ("ban", "reset_names", "dismiss", "delete_selected"):
        for page, row in ((PLAYERS, boss), ("/admin/accounts/namereport/", report)):
            moderator.post(page, {"action": action, "_selected_action": row.pk, "post": "yes"})

    boss.refresh_from_db()
    assert (boss.name, boss.is_active, boss.reports.get().closed_at) == ("Boss", True, None)


def test_only_a_superuser_changes_what_a_group_of_staff_may_do(moderator, operator):
    group = Group.objects.create(name="Moderators")
    page = f"/admin/auth/group/{group.pk}/change/"
    more = {"name": group.name, "permissions": Permission.objects.first().pk}
    assert moderator.post(page, more).status_code == 403
    assert operator.post(page, more).status_code == 302
