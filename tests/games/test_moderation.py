"""Reports, and what an operator does in the admin."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.urls import reverse
from django.utils import timezone

from accounts import players
from accounts.models import NameReport, Player
from games.models import Rating
from games.records import cleanup
from tests.games.matches import Match, accounts
from tests.games.visitors import Visitor, account, guest, labels, words

pytestmark = pytest.mark.usefixtures("runtime")

REPORTS = "admin:accounts_namereport_changelist"
GAMES = "admin:games_game_changelist"
PASSWORD = "a long password"


@pytest.fixture
def operator():
    return Visitor(Player.objects.create_superuser("Operator"))


def act(operator, page, action, rows, **more):
    chosen = {"action": action, "_selected_action": [row.pk for row in rows]}
    return operator.post(reverse(page), chosen | more, follow=True)


def reported(visitor):
    code = visitor.open_table()
    assert "Thank you" in words(guest("Ada").press("report_seat", code, seat=0))
    return code


def logs_in(name):
    form = {"login": name, "password": PASSWORD}
    return Visitor().post(reverse("account_login"), form).status_code == 302


def test_a_report_reaches_the_admin_once_and_as_text(operator):
    code, ada = guest("<img src=x>").open_table(), guest("<b>Ada")
    for _ in range(2):
        ada.press("report_seat", code, seat=0)
    report = NameReport.objects.get()

    own_page = reverse("admin:accounts_namereport_change", args=[report.pk])
    for page in (operator.get(reverse(REPORTS)).text, operator.get(own_page).text):
        assert "&lt;img src=x&gt;" in page
        assert code in page
        assert "<img src=x>" not in page
        assert "<b>Ada" not in page


@pytest.mark.parametrize("fields", [{}, {"seat": 1}, {"seat": "x"}, {"seat": 0, "occupant": 999}])
def test_a_report_of_nobody_or_of_somebody_else_is_refused(fields):
    code = guest("Bob").open_table()
    assert "nothing was done" in words(guest("Ada").press("report_seat", code, **fields))
    assert not NameReport.objects.exists()


def test_reports_are_limited_for_a_player_and_for_a_network():
    bob = Rating.objects.create(player_id=account("Bob").id, mu=25, sigma=8, points=1000)
    address, ada = reverse("report_player", args=[bob.player_id]), guest("Ada")
    assert [ada.post(address).status_code for _ in range(11)] == [302] * 10 + [429]
    nobody = Visitor()
    assert [nobody.post(address).status_code for _ in range(21)] == [302] * 20 + [429]


def test_reports_are_in_both_downloads_without_the_reporter_and_go_after_90_days():
    reported(guest("Bob"))
    report = NameReport.objects.get()
    line = [{"name": "Bob", "created_at": report.created_at}]
    assert players.export(report.player)["reports_about"] == line
    assert players.export(report.reporter)["reports_made"] == line
    for days, left in ((89, 1), (91, 0)):
        NameReport.objects.update(created_at=timezone.now() - timedelta(days=days))
        cleanup.expire(timezone.now())
        assert NameReport.objects.count() == left


def test_a_reset_name_changes_at_the_table_is_locked_and_still_logs_in(operator):
    bob = Visitor(Player.objects.create_user("Meanie", PASSWORD))
    code = reported(bob)

    act(operator, REPORTS, "reset_names", NameReport.objects.all())

    name = Player.objects.get(pk=bob.id).name
    assert labels(code)[0] == name != "Meanie"
    assert NameReport.objects.get().closed_at
    assert "only they can change it" in words(bob.post(reverse("account_rename"), {"name": "Bo"}))
    assert (logs_in("meanie"), logs_in(name), logs_in("Bo")) == (True, True, False)
    signup = {"username": "Meanie", "password1": PASSWORD, "password2": PASSWORD}
    assert "is taken" in words(Visitor().post(reverse("account_signup"), signup))


def test_a_guest_cannot_shed_a_locked_name_by_signing_up(operator):
    bob = guest("Meanie")
    reported(bob)
    act(operator, REPORTS, "reset_names", NameReport.objects.all())
    signup = {"username": "Meanie", "password1": PASSWORD, "password2": PASSWORD}
    assert "only they can change it" in words(bob.post(reverse("account_signup"), signup))


def test_a_ban_logs_out_and_spares_staff(operator):
    bob = Visitor(Player.objects.create_user("Meanie", PASSWORD))
    reported(bob)
    reported(operator)

    page = act(operator, REPORTS, "ban", NameReport.objects.all())

    assert "\u2068Operator\u2069 is staff" in words(page)
    assert bob.get(reverse("account")).status_code == 302
    assert not logs_in("Meanie")


def test_staff_who_may_only_look_cannot_act(permissions):
    helper = Player.objects.create_user("Helper", is_staff=True)
    helper.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    game = Match(*accounts("Cy", "Di"), rated=True).catch(0).game
    reported(guest("Meanie"))

    for action in ("ban", "reset_names", "dismiss"):
        act(Visitor(helper), REPORTS, action, NameReport.objects.all())
    act(Visitor(helper), GAMES, "void", [game], confirmed="yes")

    assert (NameReport.objects.get().closed_at, Rating.objects.count()) == (None, 2)


@pytest.mark.both_databases
def test_after_voiding_ratings_are_as_if_the_match_had_not_been_played(operator):
    def rated(*people):
        columns = ("mu", "sigma", "points", "matches", "wins")
        return [list(Rating.objects.filter(player=each).values_list(*columns)) for each in people]

    ada, bo, cheat, cy, di = accounts("Ada", "Bo", "Cheat", "Cy", "Di")
    unfair = Match(ada, cheat, rated=True).catch(0).game
    Match(ada, bo, rated=True).catch(1)
    Match(cy, di, rated=True).catch(1)

    assert "cannot be undone" in words(act(operator, GAMES, "void", [unfair]))
    assert rated(ada, bo) != rated(cy, di)
    act(operator, GAMES, "void", [unfair], confirmed="yes")
    assert rated(ada, bo, cheat) == [*rated(cy, di), []]
    call_command("rebuild_ratings")
    assert rated(ada, bo, cheat) == [*rated(cy, di), []]
    assert "Void: it counts for no" in words(Visitor().get(reverse("match", args=[unfair.code])))


def test_a_match_voided_in_play_is_never_rated(operator):
    match = Match(*accounts("Ada", "Bo"), rated=True)
    act(operator, GAMES, "void", [match.game], confirmed="yes")
    assert match.catch(0).game.is_over
    assert not Rating.objects.exists()
