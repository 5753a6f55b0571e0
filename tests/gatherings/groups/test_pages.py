import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import Player
from games import codes
from games.models import Game
from gatherings.codes import GROUP_CODES, TOURNAMENT_CODES
from gatherings.groups import membership
from gatherings.models import Group
from tests.games.visitors import Visitor, errors, guest, words
from tests.gatherings.groups.support import finished, group_of, names, player, press_play

pytestmark = pytest.mark.usefixtures("runtime")

OWNERS_BUTTONS = [
    *("rename_group", "remove_member", "forgive_member"),
    *("hand_over_group", "change_group_link", "delete_group"),
]


def member_id(group, visitor):
    return group.memberships.get(player=visitor.id).pk


def test_a_group_is_made_and_joined_without_an_account():
    ada, bea = Visitor(), Visitor()
    made = ada.post(reverse("new_group"), {"group_name": "Sundays", "name": "Ada"})
    group = Group.objects.get()
    assert made.url == f"/groups/{group.code}/"

    door = words(bea.get(made.url))
    assert "Sundays You are invited" in door
    assert "Ada" not in door
    assert names(group) == ["Ada"], "opening the link joins nobody"
    assert "Here now Bea" in words(bea.press("join_group", group.code, name="Bea"))
    assert names(group) == ["Ada", "Bea"]
    assert "Your groups Sundays" in words(bea.get("/"))
    assert "Sundays" not in guest("Stranger").get("/").text


def test_a_bad_name_is_explained_and_nothing_typed_is_lost():
    page = Visitor().post(reverse("new_group"), {"group_name": "x" * 41, "name": "Ada"})
    assert errors(page) == {"group_name": "A name can have at most 40 characters."}
    assert 'value="Ada"' in page.text
    assert not Player.objects.exists()


def test_no_guest_is_made_only_to_be_turned_away(monkeypatch):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 1)
    group = group_of(guest("Ada"))
    assert "This group is full" in words(Visitor().press("join_group", group.code, name="Bea"))
    assert "Only the members" in words(Visitor().press("play_in_group", group.code))
    assert Player.objects.count() == 1
    assert not Game.objects.exists()


def test_names_stay_text():
    ada, bea = guest("<i>Ada"), guest("<i>Bea")
    group = group_of(ada, bea, name="<i>Us")
    finished(ada, bea, group)
    press_play(bea, group)
    pages = [
        *(visitor.get(group.get_absolute_url()) for visitor in (ada, Visitor())),
        ada.get("/"),
        ada.get(reverse("manage_group", args=[group.code])),
        ada.press("hand_over_group", group.code, member=member_id(group, bea)),
    ]
    for page in pages:
        assert "&lt;i&gt;Us" in page.text
        assert not any(f"<i>{name}" in page.text for name in ("Us", "Ada", "Bea"))


def test_the_code_box_takes_a_groups_code_or_link(client):
    group = group_of(guest("Ada"))
    spaced = f" {group.code[:4]}-{group.code[4:]} ".lower()
    for typed in (spaced, f"https://example.org/groups/{group.code}/?from=chat"):
        assert client.get(reverse("find_table"), {"code": typed}).url == group.get_absolute_url()
    missed = client.get(reverse("find_table"), {"code": "00000000"})
    assert "Nor has a tournament or a group" in missed.text
    assert 'value="00000000"' in missed.text


def test_no_code_of_one_kind_can_be_read_as_another():
    kinds = [(codes.new_code, codes.normalize)]
    kinds += [(each.new, each.read) for each in (TOURNAMENT_CODES, GROUP_CODES)]
    for new, own in kinds:
        assert [read for _, read in kinds if read(new())] == [own]


def test_a_network_that_guesses_codes_is_stopped_but_its_members_are_not():
    ada = guest("Ada")
    group = group_of(ada)
    for _ in range(codes.UNKNOWN_CODES.count - 1):
        codes.UNKNOWN_CODES.spend("127.0.0.1")
    assert Visitor().get("/groups/00000000/").status_code == 404
    assert Visitor().get(group.get_absolute_url()).status_code == 429
    assert ada.get(group.get_absolute_url()).status_code == 200


def test_the_owner_renames_removes_and_allows_back():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    assert errors(ada.press("rename_group", group.code, group_name=" ")) == {
        "group_name": "Type a name."
    }
    assert "Sundays" in words(ada.press("rename_group", group.code, group_name="Sundays"))

    ada.press("remove_member", group.code, member=member_id(group, bea))
    assert "Sundays" not in bea.get("/").text
    bea.press("leave_group", group.code)
    assert "The owner has removed you" in words(bea.press("join_group", group.code))

    ada.press("forgive_member", group.code, member=member_id(group, bea))
    assert names(group) == ["Ada"], "being allowed back is not being put back"
    bea.press("join_group", group.code)
    assert names(group) == ["Ada", "Bea"]


def test_a_new_link_keeps_the_members_and_the_old_one_leads_nowhere():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    old = group.get_absolute_url()
    ada.press("change_group_link", group.code)
    group.refresh_from_db()
    assert Visitor().get(old).status_code == 404
    assert group.get_absolute_url() in bea.get("/").text


def test_the_owner_hands_over_and_the_new_one_deletes_it_but_not_its_matches():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    finished(ada, bea, group)
    ada.press("hand_over_group", group.code, member=member_id(group, bea))
    assert "Only the owner" in words(ada.press("delete_group", group.code))
    assert "has been deleted" in words(bea.press("delete_group", group.code))
    assert (Group.objects.count(), Game.objects.count()) == (0, 1)


def test_the_owners_buttons_are_nobody_elses_and_reach_no_other_group():
    ada, bea, cat = guest("Ada"), guest("Bea"), guest("Cat")
    group, other = group_of(ada, bea), group_of(guest("Dan"), cat)
    before = list(Group.objects.values())
    fields = {"member": member_id(group, bea), "group_name": "Mine"}
    for button in OWNERS_BUTTONS:
        assert ada.get(reverse(button, args=[group.code])).url == group.get_absolute_url()
        for visitor in (bea, cat, Visitor()):
            assert "Only the owner" in words(visitor.press(button, group.code, **fields))
    for member in (member_id(other, cat), member_id(group, ada), "x"):
        for button in ("remove_member", "hand_over_group"):
            assert "no longer on the list" in words(ada.press(button, group.code, member=member))
    assert bea.get(reverse("manage_group", args=[group.code])).url == group.get_absolute_url()
    assert list(Group.objects.values()) == before


def test_the_oldest_member_follows_an_owner_who_leaves_and_the_last_ends_the_group():
    ada, bea, cat = guest("Ada"), guest("Bea"), guest("Cat")
    group = group_of(ada, bea, cat)
    ada.press("leave_group", group.code)
    assert Group.objects.get().owner == player(bea)
    cat.press("leave_group", group.code)
    bea.press("leave_group", group.code)
    assert not Group.objects.exists()


def test_the_query_count_does_not_grow_with_the_members():
    ada, counts = guest("Ada"), []
    group = group_of(ada)
    for _ in range(2):
        for other in [guest("Other") for _ in range(3)]:
            membership.join(group, player(other))
            finished(ada, other, group)
        with CaptureQueriesContext(connection) as queries:
            ada.get(group.get_absolute_url())
            ada.get(reverse("manage_group", args=[group.code]))
        counts.append(len(queries))
    assert counts[0] == counts[1]
