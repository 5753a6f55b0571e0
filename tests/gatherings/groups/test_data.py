"""Groups through the turns in a player's life."""

import json
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts import players
from accounts.models import Player
from games.records import cleanup
from gatherings.groups import membership
from gatherings.models import Group
from tests.games.visitors import account, guest
from tests.gatherings.groups.support import finished, group_of, names, player, tally

pytestmark = [pytest.mark.usefixtures("runtime"), pytest.mark.both_databases]


def test_members_are_not_cleaned_up_as_idle_guests():
    group = group_of(guest("Ada"), guest("Bea"), guest("Removed"))
    membership.remove(group, group.members.last())
    guest("Idle")
    cleanup.expire(timezone.now() + timedelta(days=8))
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ada", "Bea"]


def test_signing_up_or_logging_in_keeps_a_guests_groups_and_wins():
    ada, bea = guest("Ada"), guest("Bea")
    group = group_of(ada, bea)
    finished(ada, bea, group)
    players.sign_up(player(bea), "Beatrice", "forty winks at noon", "")
    adelaide = player(account("Adelaide"))
    players.merge(player(ada), adelaide)
    assert tally(group) == [("Adelaide", 1, 1), ("Beatrice", 0, 1)]
    assert Group.objects.get().owner == adelaide


def test_a_guest_and_an_account_in_one_group_become_one_member():
    phone, bea, ada = guest("Phone"), guest("Bea"), account("Ada")
    group = group_of(phone, bea, ada)
    finished(phone, bea, group)
    finished(ada, bea, group)
    players.merge(player(phone), player(ada))
    assert tally(group) == [("Ada", 2, 2), ("Bea", 0, 2)]
    assert Group.objects.get().owner == player(ada)


def test_a_removed_account_does_not_get_back_in_as_a_guest_who_logs_in():
    ada, again = account("Ada"), guest("Again")
    group = group_of(guest("Owner"), ada, again)
    membership.remove(group, group.members.get(player=ada.id))
    players.merge(player(again), player(ada))
    assert names(group) == ["Owner"]


def test_a_deleted_owner_leaves_each_group_to_the_others_or_ends_it():
    ada, bea = account("Ada"), guest("Bea")
    shared = group_of(ada, bea)
    group_of(ada, name="Only Ada")
    finished(ada, bea, shared)
    players.delete(player(ada))
    assert Group.objects.get().owner == player(bea)
    assert tally(shared) == [("Bea", 0, 1)]


def test_the_download_lists_groups_but_no_link_to_somebody_removed():
    ada = account("Ada")
    own, other = group_of(ada, name="Own"), group_of(guest("Bea"), ada, name="Other")
    membership.remove(other, other.members.last())
    groups = json.loads(ada.get(reverse("account_download")).getvalue())["groups"]
    assert [(each["name"], each["code"], each["owner"], each["removed"]) for each in groups] == [
        ("Own", own.code, True, False),
        ("Other", None, False, True),
    ]
