"""Private tables, the host's lock and renaming, and names that strangers are never shown."""

import pytest
from django.urls import reverse

from accounts.models import Player
from games import tables
from games.models import Game
from games.process.blocked_names import BlockedNameCheck
from games.rules.actions import AnswerClaim, AskForSeat, End
from games.rules.view import view
from tests.games.matches import Match, accounts
from tests.games.visitors import SETUP, Visitor, account, code_in, connect, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")

RUDE = "Big Merda"


def lose(runtime, code):
    """The store forgets the table, so the next look rebuilds it from SQL."""
    runtime.advance()
    [version] = runtime.call(runtime.store.versions([code]))
    assert runtime.call(runtime.store.drop(code, version))


def rename(visitor, name):
    return visitor.post(reverse("account_rename"), {"name": name}, follow=True)


def seen_by_strangers(code):
    pages = ["table", "waiting_room", "big_screen", "table_names", "match"]
    addresses = ["/", f"/api/v1/matches/{code}", *(reverse(page, args=[code]) for page in pages)]
    texts = [Visitor().get(address, follow=True).text for address in addresses]
    return " ".join([*texts, str(view(tables.look(code), None, 0))])


def two_at_a_table(name="Bob", **choices):
    ada, bob = guest("Ada"), guest(name)
    code = ada.open_table(**{"public": ""} | choices)
    bob.press("join_table", code)
    return code, ada, bob


def next_match(code, host, *others):
    connect(code, host, *others)
    host.press("start_match", code, fill="on")
    tables.act(code, End(host.id))
    return code_in(host.post(reverse("rematch", args=[code])))


def test_a_new_table_is_private_unless_the_box_is_ticked():
    ada = guest("Ada")
    assert not ada.get(reverse("setup")).context["form"]["public"].value()
    unticked = {name: value for name, value in SETUP.items() if name != "public"}
    assert not tables.look(code_in(ada.post(reverse("setup"), unticked))).listed
    assert tables.look(ada.open_table(public="on")).listed


def test_a_lock_keeps_newcomers_out_through_a_rebuild_until_the_host_lifts_it(runtime):
    code, ada, bob = two_at_a_table(public="on")
    assert bob.press("lock_table", code, locked="true").status_code == 403
    assert 'name="locked" value="true"' in ada.room(code).text
    ada.press("lock_table", code, locked="true")
    lose(runtime, code)

    cy = guest("Cy")
    assert "The host has locked this table" in words(cy.room(code))
    assert reverse("join_table", args=[code]) not in cy.get("/").text
    cy.press("join_table", code)
    assert labels(code) == ["Ada", "Bob", None]

    assert 'name="locked" value="false"' in ada.room(code).text
    ada.press("lock_table", code, locked="false")
    assert reverse("join_table", args=[code]) in cy.get("/").text
    cy.press("join_table", code)
    assert labels(code) == ["Ada", "Bob", "Cy"]


def test_a_renamed_guest_cannot_undo_it(runtime):
    code, ada, bob = two_at_a_table()
    ada.press("rename_guest", code, seat=1, name="Bunny")
    assert "The host has named you Bunny" in words(bob.room(code))

    rename(bob, "Rob")
    assert labels(code)[1] == Game.objects.get(code=code).seats.get(number=1).name == "Bunny"
    bob.press("leave_table", code)
    lose(runtime, code)
    bob.press("join_table", code)
    assert labels(code)[1] == "Bunny"

    Player.objects.create_user("Robert", "a long password")
    login = {"login": "Robert", "password": "a long password", "guest": bob.id}
    bob.post(reverse("account_login"), login)
    bob.press("leave_table", code)
    bob.press("join_table", code)
    assert (labels(code)[1], tables.look(code).seat(1).guest) == ("Bunny", False)
    assert labels(bob.open_table())[0] == "Robert"


def test_a_renamed_guest_cannot_undo_it_as_host_or_from_another_browser():
    code, ada, _ = two_at_a_table()
    ada.press("rename_guest", code, seat=1, name="Bunny")
    again = guest("Bob")
    person = tables.person_of(Player.objects.get(pk=again.id))
    tables.act(code, AskForSeat(person, 1))
    connect(code, ada)
    tables.act(code, AnswerClaim(ada.id, again.id, granted=True))
    ada.press("leave_table", code)

    again.press("rename_guest", code, seat=1, name="Bob")

    assert (tables.look(code).host, labels(code)[1]) == (1, "Bunny")


def test_the_lock_and_the_name_go_on_to_the_rematch(runtime):
    code, ada, bob = two_at_a_table()
    ada.press("lock_table", code, locked="true")
    connect(code, ada, bob)
    ada.press("start_match", code, fill="on")
    ada.press("rename_guest", code, seat=1, name="Bunny")
    tables.act(code, End(ada.id))
    lose(runtime, code)

    rematch = tables.look(code_in(ada.post(reverse("rematch", args=[code]))))

    assert (rematch.locked, rematch.renamed) == (True, ((bob.id, "Bunny"),))
    assert rematch.seat(1).name == "Bunny"


def test_only_the_host_renames_only_a_guest_and_only_kindly():
    code, ada, bob = two_at_a_table()
    account("Cy").press("join_table", code)

    assert "Only the host" in words(bob.press("rename_guest", code, seat=0, name="X"))
    assert "Only the host" in words(Visitor().press("rename_guest", code, seat=1, name="X"))
    assert "Only a guest" in words(ada.press("rename_guest", code, seat=2, name="X"))
    assert "no such seat" in words(ada.press("rename_guest", code, seat=9, name="X"))
    assert "just changed" in words(ada.press("rename_guest", code, seat=1, name="X", occupant=999))
    refused = ada.press("rename_guest", code, seat=1, name=RUDE)
    assert "Choose a kinder one" in words(refused)
    assert f'value="{RUDE}"' in refused.text
    assert labels(code) == ["Ada", "Bob", "Cy"]


def test_at_a_public_table_a_rude_name_is_covered_and_its_owner_told():
    code, ada, bob = two_at_a_table(RUDE, public="on")
    cover = Player.objects.get(pk=bob.id).name_cover

    assert RUDE not in seen_by_strangers(code)
    assert labels(code)[1] == cover
    assert f"They see you as {cover}. Choose another name" in words(bob.room(code))
    assert "They see you" not in words(ada.room(code))
    rename(bob, "Bob")
    assert labels(code)[1] == "Bob"

    assert "Choose another name" in words(rename(bob, RUDE))
    assert RUDE not in seen_by_strangers(code)
    ada.press("free_seat", code, seat=1)
    assert f"{cover} is kept out" in words(ada.room(code))


@pytest.mark.parametrize("is_rebuilt", [False, True])
def test_a_name_among_friends_is_covered_when_the_table_goes_public(runtime, is_rebuilt):
    code, ada, _ = two_at_a_table(RUDE)
    tables.act(code, AskForSeat(tables.person_of(Player.objects.create_user("Merda 2")), 1))
    assert RUDE in seen_by_strangers(code)
    if is_rebuilt:
        lose(runtime, code)

    ada.press("change_setup", code, **SETUP)

    assert "Merda" not in seen_by_strangers(code)


def test_those_who_met_as_strangers_stay_so_at_a_private_rematch_and_in_the_record(runtime):
    code, ada, bob = two_at_a_table(public="on")
    ada.press("change_setup", code, **SETUP | {"public": ""})
    rematch = next_match(code, ada, bob)
    lose(runtime, rematch)

    rename(bob, RUDE)

    assert RUDE not in seen_by_strangers(code) + seen_by_strangers(rematch)
    assert (
        RUDE
        not in ada.get(reverse("history")).text
        + ada.get(reverse("history_export")).getvalue().decode()
    )


def test_a_quick_match_covers_and_tells_whoever_comes_first_or_last():
    for name in (RUDE, "Merda 2"):
        visitor = guest(name)
        code = code_in(visitor.post(reverse("quick_match")))
        assert "Choose another name" in words(visitor.room(code))
    guest("Ada").post(reverse("quick_match"))
    straight_into_play = guest("Merda 3").post(reverse("quick_match"), follow=True)
    assert "Choose another name on your account page" in words(straight_into_play)
    assert "Merda" not in seen_by_strangers(code)


def test_the_leaderboard_and_player_pages_cover_it():
    ada, rude = accounts("Ada", RUDE)
    Match(ada, rude, rated=True).catch(0)
    for address in ("/leaderboard/", f"/players/{rude.pk}/", "/stats/"):
        page = Visitor(ada).get(address).text
        assert (RUDE in page, rude.name_cover in page) == (False, True)
    assert "Choose another name" in words(Visitor(rude).get("/leaderboard/"))


def test_a_word_added_later_is_covered_at_the_next_start(runtime, settings):
    code, ada, bob = two_at_a_table("Turnip", public="on")
    rematch = next_match(code, ada, bob)
    private = bob.open_table(public="")
    settings.SLEEP_BLOCKED_WORDS = ["turnip"]

    runtime.call(BlockedNameCheck(runtime.service, runtime.database).catch_up())

    assert "Turnip" not in seen_by_strangers(rematch)
    assert "Turnip" not in Visitor().get(reverse("match", args=[code])).text
    assert labels(private)[0] == "Turnip"
    bob.press("change_setup", private, **SETUP)
    assert "Turnip" not in seen_by_strangers(private)
