"""Names that a host gives, names on a big screen, and the name of a group."""

import pytest
from django.urls import reverse

from accounts import moderation, players
from accounts.models import NameReport, Player
from games import tables
from games.models import Seat
from games.process.blocked_names import BlockedNameCheck
from games.records import restoring
from games.rules.actions import End
from gatherings.groups import membership
from tests.games.visitors import Visitor, account, connect, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture
def table():
    host, bo = guest("Host"), guest("Bo")
    code = host.open_table(public="", seats=2)
    bo.press("join_table", code)
    host.press("rename_guest", code, seat=1, name="Smelly")
    assert labels(code)[1] == "Smelly"
    return code, host, bo


def player(visitor):
    return Player.objects.get(pk=visitor.id)


def reset_reported():
    operator = Visitor(Player.objects.create_superuser("Operator"))
    chosen = {"action": "reset_names", "_selected_action": NameReport.objects.get().pk}
    assert operator.post(
        reverse("admin:accounts_namereport_changelist"), chosen, follow=True
    ).context["messages"]


def test_a_hosts_choice_is_reported_against_the_host_and_a_reset_clears_it(table):
    code, host, bo = table
    assert bo.get(reverse("table_names", args=[code])).text.count(">Report<") == 2
    bo.press("report_seat", code, seat=1)
    assert NameReport.objects.get().player == player(host)

    reset_reported()

    bo.press("leave_table", code)
    bo.press("join_table", code)
    assert labels(code)[:2] == ["Host", "Bo"]


def test_a_report_follows_a_host_who_logs_in_and_accuses_nobody_once_they_are_deleted(table):
    code, host, bo = table
    hosts_account = Player.objects.create_user("Hal")
    players.merge(player(host), hosts_account)
    bo.press("report_seat", code, seat=1)
    assert NameReport.objects.get().player == hosts_account

    players.delete(hosts_account)
    bo.press("report_seat", code, seat=1)
    assert NameReport.objects.get().player is None
    reset_reported()
    assert labels(code)[1] == "Bo"


@pytest.mark.parametrize("signs_up", ["before", "after", "in an earlier release"])
def test_a_hosts_choice_does_not_stay_in_an_accounts_history(table, runtime, signs_up):
    code, host, bo = table
    own = player(bo)
    connect(code, host, bo)
    host.press("start_match", code)
    if signs_up == "before":
        players.sign_up(own, "Bonnie", "password", "")
    assert labels(code)[1] == "Smelly"
    tables.act(code, End(host.id))
    if signs_up == "after":
        players.sign_up(own, "Bonnie", "password", "")
    elif signs_up == "in an earlier release":
        Player.objects.filter(pk=own.pk).update(is_guest=False, name="Bonnie")
        runtime.call(BlockedNameCheck(runtime.service, runtime.database).catch_up())
    assert Seat.objects.get(player=own).name == "Bonnie"


def test_a_big_screen_shows_no_rude_name_even_of_a_private_table():
    rude, later = guest("Big shit"), guest("Stronzo")
    code = rude.open_table(public="")
    Visitor().get(reverse("big_screen", args=[code]))
    later.press("join_table", code)
    assert labels(code)[:2] == [player(each).name_cover for each in (rude, later)]


def test_a_table_that_is_rebuilt_remembers_that_it_is_on_a_big_screen(runtime):
    code = guest("Ada").open_table(public="")
    Visitor().get(reverse("big_screen", args=[code]))
    table, _ = restoring.restore(code, runtime.timing, runtime.clock.now(), 0)
    assert table.hides_unfit_names


def test_a_player_whose_name_was_reset_is_told_in_the_waiting_room():
    bo = guest("Meanie")
    code = bo.open_table(public="")
    moderation.reset_name(player(bo))
    assert f"has changed your name to {player(bo).name}" in words(bo.room(code))


def test_a_groups_name_is_reported_against_whoever_chose_it_and_a_reset_clears_it():
    namer, heir = account("Namer"), account("Heir")
    group = membership.create("Bo smells", player(namer))
    membership.join(group, player(heir))
    membership.hand_over(group, group.members.get(player=heir.id))
    page = reverse("group_names", args=[group.code])
    assert "Heir" not in Visitor().get(page).text

    Visitor().post(page, {"seen": "Bo smells"})

    assert NameReport.objects.get().player == player(namer)
    reset_reported()
    group.refresh_from_db()
    assert (group.name != "Bo smells", player(namer).name) == (True, "Namer")


def test_a_member_reports_another_members_name():
    ada, bo = guest("Ada"), guest("Meanie")
    group = membership.create("Club", player(ada))
    membership.join(group, player(bo))
    sent = {"key": group.members.get(player=bo.id).pk, "seen": "Meanie"}
    for visitor in (Visitor(), ada):
        visitor.post(reverse("group_names", args=[group.code]), sent)
    assert (NameReport.objects.get().player, NameReport.objects.get().name) == (
        player(bo),
        "Meanie",
    )


def test_in_a_match_the_host_removes_a_person_from_the_page_of_names(table):
    code, host, bo = table
    host.press("start_match", code)
    page = reverse("table_names", args=[code])
    assert "Yes, remove Smelly" in words(host.get(page))
    assert "remove" not in words(bo.get(page))
    assert "Only the host" in words(bo.press("remove_person", code, seat=0))

    assert "have been removed" in words(host.press("remove_person", code, seat=1))
    assert "Smelly" not in words(host.get(page))
    assert not Seat.objects.filter(player=bo.id).exists()

    tables.act(code, End(host.id))
    host.press("rematch", code)
    assert "has removed you" in words(bo.get(f"/t/{code}/", follow=True))
