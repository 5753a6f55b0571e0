from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import IntegrityError, connection

from accounts import guests
from accounts.models import Player
from tests.accounts.support import PASSWORD, errors, log_in, sign_up, who
from tests.accounts.test_names import HONEST_NAMES

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

TYPED_ALIKE = [
    ("Anna", "anna"),
    ("Anna", "Anna "),
    ("Anna Maria", " ANNA   MARIA"),
    ("Anna7", "Ａｎｎａ７"),
    ("José", "JOSE\u0301"),
    ("Ольга", "оЛЬГА"),
    ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
    ("Strauß", "STRAUSS"),
    ("Işık", "IŞIK"),
    ("İpek", "ipek"),
    ("O'Neil", "O’Neil"),
    ("サクラ", "ｻｸﾗ"),
    ("علی\u200cرضا", "علیرضا"),
    ("❤\ufe0f", "❤"),
]
LOOK_ALIKE = [
    ("Anna", "\u0410nna"),
    ("Anna", "Ann\u0430"),
    ("Anna", "\u0430NNA"),
    ("Hugo", "\u041dugo"),
    ("Tom", "T\u03bfm"),
    ("TOM", "\u0422\u041e\u041c"),
    ("Ian", "\u0406an"),
    ("Ian", "\u0456an"),
    ("Bill", "BiII"),
    ("Ian", "lan"),
    ("lan", "Ian"),
    ("Ada", "\u0410da"),
    ("Lisa", "lis\u0430"),
    ("lisa", "Lis\u0430"),
    ("Lisa", "\u13deisa"),
    ("ELLA", "Ell\u0430"),
    ("Al", "AI"),
    ("Bob", "B0b"),
    ("Emma", "Ernrna"),
    ("Zoë", "Zo\u0451"),
    ("Ольга", "Oльга"),
]


@pytest.mark.parametrize(("taken", "wanted"), TYPED_ALIKE + LOOK_ALIKE)
def test_a_taken_name_or_its_look_alike_is_refused(client, taken, wanted):
    Player.objects.create_user(taken)
    assert "That name is taken" in errors(sign_up(client, wanted))
    assert Player.objects.count() == 1


@pytest.mark.parametrize(("name", "typed"), TYPED_ALIKE)
def test_login_takes_a_name_however_it_is_typed(client, name, typed):
    player = Player.objects.create_user(name, PASSWORD)
    log_in(client, typed)
    assert who(client) == player


def test_honest_names_all_get_an_account_of_their_own(client):
    near = ["Jose", "José", "Anna", "Анна", "Lisa", "Ilsa", "Lukas", "Łukas", "Ma", "Mạ", "Má"]
    longest_when_folded = "\ufdfa" * 24
    for name in [*HONEST_NAMES.values(), *near, longest_when_folded]:
        sign_up(client, name)
        client.logout()
        log_in(client, name)
        assert who(client).name == name
        client.logout()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "names", [("Ian", "Lan"), ("IAN", "LAN"), ("ian", "Lan"), ("Mai Ian", "Mai Lan"), ("AI", "AL")]
)
def test_a_capital_i_does_not_pass_for_a_capital_l(client, names, order):
    for name in names[::order]:
        sign_up(client, name)
        client.logout()
    for name in names:
        log_in(client, name)
        assert who(client).name == name
        client.logout()


def test_lan_cannot_go_on_to_pass_for_ian(client_of):
    Player.objects.create_user("Ian")
    client = client_of(Player.objects.create_user("Lan"))
    assert "That name is taken" in errors(client.post("/account/name/", {"name": "lan"}))


def test_the_upgrade_frees_ian_from_an_earlier_lan(client, guest):
    Player.objects.create_user("Lan")
    Player.objects.filter(name="Lan").update(skeleton="lan")
    assert "That name is taken" in errors(sign_up(client, "Ian"))

    migration = import_module("accounts.migrations.0004_capital_l")
    migration.keep_capital_l(apps, SimpleNamespace(connection=connection))
    assert Player.objects.get(is_guest=True).skeleton == guest.skeleton
    assert "That name is taken" in errors(sign_up(client, "L\u0430n"))
    sign_up(client, "Ian")
    assert who(client).name == "Ian"


@pytest.mark.parametrize("name", ["ADA", "\u0410da"])
def test_the_database_itself_refuses_a_second_account(ada, name):
    with pytest.raises(IntegrityError):
        Player(name=name).save()


def test_a_name_taken_while_the_form_was_being_checked_is_refused(
    ada, guest, client_of, monkeypatch
):
    monkeypatch.setattr(Player, "check_name_is_free", lambda player, name: None)
    client = client_of(guest)
    assert "That name is taken" in errors(sign_up(client, "ada"))
    assert (who(client).name, who(client).is_guest) == ("Bo", True)


def test_guests_share_names_and_never_block_an_account(client):
    for _ in range(2):
        guests.create_guest("Anna", "127.0.0.1")
    sign_up(client, "Anna")
    guests.create_guest("Anna", "127.0.0.1")
    client.logout()
    log_in(client, "Anna")
    assert not who(client).is_guest
    assert Player.objects.filter(name="Anna").count() == 4
