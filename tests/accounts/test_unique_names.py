import pytest
from django.db import IntegrityError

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
