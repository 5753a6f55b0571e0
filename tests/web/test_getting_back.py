"""A guest's way back to their seat from another browser, and a quick match that was rebuilt."""

import pytest
from django.urls import reverse

from games.live import tables
from games.models import Game
from games.records import restoring
from games.rules import apply
from games.rules.actions import End, SetPause
from games.rules.refusals import Refusal
from tests.web.visitors import Visitor, account, code_in, connect, errors, guest, words

pytestmark = pytest.mark.usefixtures("runtime")


def page(visitor, code):
    return visitor.get(reverse("table", args=[code]))


@pytest.fixture
def alone():
    """Ada's key, and the match among bots at which her phone died."""
    ada = guest("Ada")
    code = code_in(ada.post(reverse("play_now")))
    return page(ada, code).context["seat_key"], code


def test_the_key_gets_a_guest_their_seat_with_nobody_there_to_ask(alone):
    key, code = alone
    phone = Visitor()
    phone.press("ask_for_seat", code, seat=0, name="Ada", key=f" {key.lower()} ")
    assert tables.look(code).seat_of(phone.id) == 0


def test_only_its_guest_is_shown_a_key(alone):
    key, code = alone
    assert not any(key in page(each, code).text for each in (Visitor(), guest("Bo")))
    assert "seat_key" not in page(account("Cy"), code).context


def test_a_strangers_own_key_opens_nothing_and_what_was_typed_is_kept(alone):
    _, code = alone
    stranger = guest("Ada")
    key = page(stranger, code).context["seat_key"]
    response = stranger.press("ask_for_seat", code, seat=0, key=key)
    assert "not this seat’s key" in errors(response)["key"]
    assert f'value="{key}"' in response.text
    assert (tables.look(code).seat_of(stranger.id), tables.look(code).claims) == (None, ())


def test_keys_cannot_be_guessed_at_length(alone, settings):
    settings.SLEEP_RATE_LIMITS = True
    key, code = alone
    stranger = guest("Bo")
    for _ in range(20):
        stranger.press("ask_for_seat", code, seat=0, key="000000")
    assert "Too many wrong seat keys" in words(
        stranger.press("ask_for_seat", code, seat=0, key=key)
    )


def test_a_seat_can_be_asked_for_in_the_waiting_room():
    ada, bo, phone = guest("Ada"), guest("Bo"), Visitor()
    code = ada.open_table(seats=2)
    bo.press("join_table", code)
    connect(code, ada)
    phone.press("ask_for_seat", code, seat=1, name="Bo")
    assert [(c.seat, c.person.player) for c in tables.look(code).claims] == [(1, phone.id)]


@pytest.mark.parametrize("was_paused", [False, True])
def test_a_quick_match_rebuilt_from_its_record_still_cannot_be_stopped(runtime, was_paused):
    ada = guest("Ada")
    code = code_in(ada.post(reverse("quick_match")))
    runtime.advance(15_000)
    Game.objects.filter(code=code).update(paused=was_paused)
    now = runtime.clock.now()
    table, _ = restoring.restore(code, runtime.timing, now, 0)
    assert table.pause == "away"
    for action in SetPause(ada.id, True), End(ada.id):
        assert apply(table, action, now).refusal is Refusal.NOT_HOST
