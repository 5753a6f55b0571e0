"""The names on a tournament's wall: who gave them, how long they last, and their numbers."""

import pytest
from django.contrib import admin
from django.urls import reverse
from django.utils import translation

from accounts import decency, moderation, players
from accounts.models import NameReport, Player
from games import tables
from games.models import Seat
from gatherings.models import Entrant, Tournament
from gatherings.tournaments import aliases
from tests.games.visitors import Visitor, words
from tests.gatherings.tournaments.support import Event

pytestmark = pytest.mark.usefixtures("runtime")


def with_account(**choices):
    event = Event(4, heats=1, **choices)
    pupil = event.entrants[0]
    pupil.player = players.sign_up(pupil.player, "Ada", "password", "")
    return event, pupil


def everywhere(event, pupil):
    """Their labels on the wall, at their tables and in their history."""
    seats = list(Seat.objects.filter(player=pupil.player))
    live = [tables.look(seat.game.code).seat(seat.number).label for seat in seats]
    return {event.line(pupil)["label"], *live, *(seat.label for seat in seats)}


def reset(report):
    operator = Visitor(Player.objects.create_superuser("Operator"))
    chosen = {"action": "reset_names", "_selected_action": report.pk}
    operator.post(reverse("admin:accounts_namereport_changelist"), chosen)


def start_a_server(live):
    [check] = [chore for chore in live.chores() if chore.name == "entrants' names"]
    live.call(check.run())


def test_a_given_name_must_pass_the_list_and_come_before_the_end():
    event = Event(4, heats=1)
    pupil = event.entrants[0]
    assert event.order("rename", entrant=pupil.id, name="Big shit").status_code == 400
    event.start().play_to_the_end()
    assert event.order("rename", entrant=pupil.id, name="Smelly").status_code == 409
    assert everywhere(event, pupil) == {"Pupil 0"}


@pytest.mark.parametrize("cut_short", [False, True])
def test_a_given_name_ends_with_the_tournament_for_an_account(cut_short):
    event, pupil = with_account()
    guest = event.entrants[1]
    for each, name in ((pupil, "Smelly"), (guest, "Bo")):
        event.order("rename", entrant=each.id, name=name)
    event.start()
    assert everywhere(event, pupil) == {"Smelly"}
    event.order("end") if cut_short else event.play_to_the_end()
    assert (everywhere(event, pupil), everywhere(event, guest)) == ({"Ada"}, {"Bo"})

    guest.player = players.sign_up(guest.player, "Bonnie", "password", "")
    assert everywhere(event, guest) == {"Bonnie"}


def test_where_names_are_made_up_a_given_one_gives_way_to_another_made_up_one():
    event, pupil = with_account(generated_names=True)
    event.order("rename", entrant=pupil.id, name="Smelly")
    event.start().play_to_the_end()
    [name] = everywhere(event, pupil)
    assert name.split()[1] in aliases.ANIMALS


@pytest.mark.both_databases
def test_names_that_an_earlier_release_stored_are_mended_at_the_start(runtime):
    event, pupil = with_account()
    event.start().play_to_the_end()
    _, rude, guest, _ = event.entrants
    Player.objects.filter(pk=rude.player.pk).update(name="shit")
    for each, name, alias in ((pupil, "Smelly", True), (rude, "shit", False), (guest, "Bo", True)):
        Entrant.objects.filter(player=each.player).update(name=name, alias=alias)
        Seat.objects.filter(player=each.player).update(name=name, alias=alias)

    start_a_server(runtime)

    assert everywhere(event, pupil) == {"Ada"}
    assert everywhere(event, rude) == {Player.objects.get(pk=rude.player.pk).name_cover}
    guest.browser.post(f"{event.url}names/", {"key": guest.id, "seen": "Bo"})
    assert NameReport.objects.get().player == event.organiser.player


@pytest.mark.parametrize("at_table", [False, True])
def test_a_given_name_is_reported_against_the_organiser_and_a_reset_clears_it(at_table):
    event, pupil = with_account()
    event.order("rename", entrant=pupil.id, name="Smelly")
    seat = Seat.objects.filter(player=pupil.player)
    event.start()
    if at_table:
        pupil.browser.press("report_seat", seat.get().game.code, seat=seat.get().number)
    else:
        pupil.browser.post(f"{event.url}names/", {"key": pupil.id, "seen": "Smelly"})
    report = NameReport.objects.get()
    assert (report.player, report.name) == (event.organiser.player, "Smelly")

    reset(report)

    assert everywhere(event, pupil) == {"Ada"}
    assert not Player.objects.filter(name_locked=True).exists()


def test_a_report_outlasts_the_organiser_who_gave_the_name():
    event = Event()
    pupil = event.entrants[0]
    event.order("rename", entrant=pupil.id, name="Smelly")
    pupil.browser.post(f"{event.url}names/", {"key": pupil.id, "seen": "Smelly"})
    players.delete(event.start().organiser.player)
    reset(NameReport.objects.get())
    assert everywhere(event, pupil) == {"Pupil 0"}


def test_taking_a_tournament_down_takes_its_given_names_back():
    event = Event()
    pupil = event.entrants[0]
    event.order("rename", entrant=pupil.id, name="Smelly")
    admin.site.get_model_admin(Tournament).take_down(event.start().play_heat().row)
    assert [seat.label for seat in pupil.player.seats.all()] == ["Pupil 0"]


def test_resetting_a_player_clears_the_name_that_they_were_given():
    event, pupil = with_account()
    event.order("rename", entrant=pupil.id, name="Smelly")
    event.start()
    moderation.reset_name(pupil.player)
    assert everywhere(event, pupil) == {pupil.player.name}


def test_an_entrants_own_name_is_reported_against_them_unless_it_has_changed():
    event = Event(1)
    [pupil] = event.entrants
    assert "Pupil 0" in words(Visitor().get(f"{event.url}names/"))
    for seen in ("Old name", "Pupil 0"):
        Visitor().post(f"{event.url}names/", {"key": pupil.id, "seen": seen})
    assert NameReport.objects.get().player == pupil.player


def test_after_the_end_the_list_of_names_is_for_those_who_took_part():
    event = Event(4)
    event.order("end")
    assert "Pupil 0" not in Visitor().get(f"{event.url}names/").text
    assert "Pupil 0" in event.entrants[1].browser.get(f"{event.url}names/").text


def test_a_rude_name_reaches_neither_the_wall_nor_a_table():
    event = Event(3)
    rude, later = event.enter("Big shit"), event.entrants[0]
    event.start()
    players.rename(later.player, "Stronzo")
    for each in (rude, later):
        assert everywhere(event, each) == {each.player.public_name}


def test_namesakes_have_the_walls_numbers_at_every_table():
    event = Event(0, heats=1)
    annas = [event.enter("Anna") for _ in range(8)]
    event.start().play_heat()
    players.rename(annas[0].player, "Bo")
    wall = ["Bo", *(f"Anna ({number})" for number in range(2, 9))]
    assert [everywhere(event, each) for each in annas] == [{label} for label in wall]


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_made_up_name_passes_the_list_and_the_operators_too(settings, language):
    with translation.override(language):
        assert all(map(decency.is_fit, aliases.every_alias()))
        settings.SLEEP_BLOCKED_WORDS = list(map(str, aliases.ANIMALS[1:]))
        assert all(str(aliases.ANIMALS[0]) in aliases.new_alias([]) for _ in range(5))
