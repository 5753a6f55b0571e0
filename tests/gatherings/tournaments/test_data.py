"""What happens in a tournament when something happens to a player, and its limits."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone, translation

from accounts import players
from accounts.models import NameReport, Player
from accounts.names import clean_name
from games import tables
from games.models import Seat
from games.records import cleanup
from gatherings.models import Entrant, Tournament
from gatherings.tournaments import aliases, entering
from tests.games.visitors import Visitor

from .support import Event, Program, refusal

pytestmark = [pytest.mark.usefixtures("runtime"), pytest.mark.both_databases]


def test_a_chosen_face_shows_in_an_open_tournament():
    event = Event(2)
    pupil = event.enter("Bo")
    other_face = event.line(pupil)["face"] % 12 + 1

    players.choose_face(pupil.player, other_face)

    assert event.line(pupil)["face"] == other_face


def test_a_chosen_face_does_not_give_away_who_has_a_generated_name():
    event = Event(generated_names=True).start()
    [(code, (pupil, *_))] = event.seated().items()
    given = event.line(pupil)["face"]

    players.choose_face(pupil.player, given % 12 + 1)

    assert (event.line(pupil)["face"], tables.look(code).seat(0).face) == (given, given)


def test_generated_names_hold_through_a_rename_a_sign_up_and_a_login():
    event = Event(generated_names=True).start().play_heat()
    event.wait(15_000)
    [(code, table)] = event.seated().items()
    given = [event.line(each)["name"] for each in table]
    players.rename(table[0].player, "Pupil Renamed")
    table[1].player = players.sign_up(table[1].player, "Pupil Signed", "password", "")
    account = Player.objects.create_user("Pupil Account")
    players.merge(table[2].player, account)
    table[2].player = account

    assert [seat.name for seat in tables.look(code).seats] == given
    event.play_to_the_end()
    assert set(Seat.objects.values_list("name", flat=True)) == set(given)
    paths = [event.url, f"{event.url}result.csv", f"/api/v1/tournaments/{event.code}"]
    paths += [f"/matches/{code}/", f"/matches/{code}/rounds/1/", "/stats/", "/history/"]
    for path in paths:
        page = table[3].browser.get(path).getvalue().decode().replace(table[3].player.name, "")
        assert "Pupil" not in page, path
        assert reverse("player_stats", args=[account.pk]) not in page, path


def test_nothing_leads_from_a_generated_name_to_its_player_or_back():
    event = Event(generated_names=True).start()
    [(code, (reader, other, *_))] = event.seated().items()
    event.play_heat()
    names = reader.browser.get(reverse("table_names", args=[code])).text
    assert f'name="occupant" value="{other.player.pk}"' not in names
    history = reader.browser.get(reverse("history"), {"player": other.player.pk}).text
    assert event.line(other)["name"] not in history

    reader.browser.press("report_seat", code, seat=1)
    # The site made the name up, so the report accuses nobody.
    report = NameReport.objects.get(bearer=other.player, player=None)
    assert report.name == event.line(other)["name"]


def test_with_generated_names_nobody_is_asked_for_one():
    event = Event(0, generated_names=True)
    assert 'name="name"' not in Visitor().get(event.url).text
    Visitor().post(f"{event.url}join/")
    [line] = event.seen()["standings"]
    assert line["name"].split()[1] in aliases.ANIMALS


@pytest.mark.parametrize("language", ["en", "it"])
def test_there_are_valid_generated_names_for_a_full_tournament(language):
    taken = set()
    with translation.override(language):
        for _ in range(120):
            taken.add(clean_name(aliases.new_alias(taken)))
    assert len(taken) == 120
    assert not any(name[-1].isdigit() for name in taken)


def test_a_guest_who_logs_in_keeps_their_entry_and_what_they_organise():
    event = Event().start().play_heat()
    pupil, (ada, teacher) = event.entrants[0], map(Player.objects.create_user, ("Ada", "Miss"))
    before = event.line(pupil)
    players.merge(pupil.player, ada)
    players.merge(event.organiser.player, teacher)
    assert event.line(pupil) == before | {"name": "Ada", "label": "Ada"}
    assert (ada.entries.get().pk, event.row.organiser) == (pupil.id, teacher)


def test_nobody_is_entered_twice_by_logging_in():
    event = Event(2)
    guest, account = event.entrants
    players.merge(guest.player, account.player)
    assert [line["id"] for line in event.seen()["standings"]] == [account.id]


def test_deleting_an_account_removes_its_name_and_stalls_nothing():
    event = Event(5).start()
    [(_, (gone, *_))] = event.seated().items()
    players.delete(gone.player)
    players.delete(event.organiser.player)
    event.play_heat(absent=[gone]).wait(15_000)
    assert (event.line(gone)["name"], event.line(gone)["state"]) == ("", "left")
    assert [len(table) for table in event.seated().values()] == [4]
    assert not Seat.objects.filter(name=gone.player.name).exists()
    assert not Entrant.objects.filter(name=gone.player.name).exists()


def test_the_download_has_what_a_player_entered_and_organised():
    event = Event().start().play_heat()
    [(code, (pupil, *_))] = event.seated().items()
    [entered] = players.export(pupil.player)["tournaments"]
    [organised] = players.export(event.organiser.player)["tournaments"]
    assert (organised["code"], organised["organiser"], organised["entry"]) == (
        event.code,
        True,
        None,
    )
    assert entered["entry"]["heats"] == [{"heat": 1, "table": code, "score": 0.6667, "points": 6}]


def test_entrants_and_organisers_are_not_cleaned_up_as_idle_guests():
    event, idle = Event(1), Program("Idle")
    cleanup.expire(timezone.now() + timedelta(days=30))
    assert set(Player.objects.all()) == {event.organiser.player, event.entrants[0].player}
    assert not Player.objects.filter(pk=idle.player.pk).exists()


def test_one_that_never_began_is_deleted_after_a_week_with_its_guests():
    unplayed, played = Event(1), Event(4).start().play_heat()
    for event in (unplayed, played):
        event.order("end")
    ended_at = unplayed.row.ended_at
    Player.objects.update(date_joined=ended_at)

    def left_after(days):
        cleanup.expire(ended_at + timedelta(days=days))
        return set(Tournament.objects.values_list("code", flat=True)), Player.objects.count()

    assert left_after(6) == ({unplayed.code, played.code}, 7)
    assert left_after(8) == ({played.code}, 5)


def test_a_player_has_ten_open_tournaments_at_most(settings):
    settings.SLEEP_RATE_LIMITS = True
    event, keen = Event(0), Program("Keen")
    for _ in range(entering.MAX_OPEN_TOURNAMENTS):
        code = keen.post("tournaments").json()["code"]
    for response in (keen.post("tournaments"), event.ask(keen, "join")):
        assert refusal(response) == (429, "rate_limited")
        assert "10 open tournaments" in response.json()["error"]["message"]
    assert keen.post(f"tournaments/{code}/join").status_code == 200
    keen.browser.post(f"/tournaments/{code}/order/", {"order": "end"})
    assert event.ask(keen, "join").status_code == 200
