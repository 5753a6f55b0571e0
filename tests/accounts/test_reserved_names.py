"""Names and passwords that are refused, and the names that the site makes up."""

import pytest
from django.core.exceptions import ValidationError

from accounts import decency, guests
from accounts.models import Player
from games import codes
from tests.accounts.support import PASSWORD, log_in, who

pytestmark = pytest.mark.django_db


def sign_up(client, name, password=PASSWORD):
    return client.post("/signup/", {"username": name, "password1": password, "password2": password})


@pytest.mark.parametrize(
    "name",
    ["Former player", "EX  GIOCATORE", "F\u043ermer player", "Posto libero", "Free seat (2)."],
)
def test_nobody_is_named_as_the_site_names_a_seat(client, guest, client_of, name):
    assert "The site uses that name" in sign_up(client, name).text
    assert "The site uses that name" in client_of(guest).post("/account/name/", {"name": name}).text
    with pytest.raises(ValidationError):
        guests.create_guest(name, "127.0.0.1")


def test_an_account_that_already_has_such_a_name_logs_in(client, ada):
    ada.name = "Former player"
    ada.save()
    log_in(client, "Former player")
    assert who(client) == ada


@pytest.mark.parametrize("password", [" " * 12, "\u3000\u200b" * 6, "a" + " " * 11])
def test_spaces_do_not_make_a_password(client, password):
    assert "mostly spaces" in sign_up(client, "Cy", password).text
    assert not Player.objects.exists()


def test_no_made_up_name_has_a_number_that_a_class_would_snigger_at():
    covers = {decency.star_name(key) for key in range(2000)}
    names = covers | {guests.made_up_name() for _ in range(2000)}
    assert not {name.split()[1] for name in names} & {"14", "18", "67", "69", "88"}
    assert len(covers) > 1500


def test_made_up_names_keep_to_the_operators_list(settings):
    settings.SLEEP_BLOCKED_WORDS = ["Luna", "42"]
    assert all(decency.is_fit(decency.replacement_name("shit", key)) for key in range(200))


def test_a_code_spells_nothing_rude(monkeypatch):
    drawn = iter("2FUCK3" + "M3RDA7" + "QSEX42" + "BQ7WTZ")
    monkeypatch.setattr(codes.secrets, "choice", lambda letters: next(drawn))
    assert codes.new_code() == "BQ7WTZ"


def test_the_worst_names_that_earlier_releases_made_up_are_hidden_like_any_rude_one():
    fit = [name for name in ("Vega 69", "Luna 88", "Anna 88", "Luna 13") if decency.is_fit(name)]
    assert fit == ["Anna 88", "Luna 13"]
