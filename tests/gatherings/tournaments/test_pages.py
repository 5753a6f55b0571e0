"""The pages, as a browser without scripts gets them."""

import csv
import io

import pytest
from django.urls import reverse

from accounts.models import Player
from gatherings.groups import membership
from gatherings.models import Tournament
from tests.games.visitors import Visitor, errors, words
from tests.support.workbooks import workbook_rows

from .support import Event, Program, refusal

pytestmark = pytest.mark.usefixtures("runtime")

NEW = "/tournaments/new/"


def test_a_name_and_two_presses_put_a_code_on_the_wall_with_no_account():
    teacher = Visitor()
    assert f'href="{NEW}"' in teacher.get("/").text
    assert errors(teacher.post(NEW)) == {"name": "Type a name."}
    wall = teacher.post(NEW, {"name": "Ms Rossi"}, follow=True)
    tournament = Tournament.objects.get()
    assert (tournament.game, tournament.heats, tournament.rounds) == ("pig", 4, 8)
    assert tournament.organiser.name == "Ms Rossi"
    assert tournament.code in words(wall)
    assert f'href="{wall.request["PATH_INFO"]}"' in teacher.get("/").text
    qr = teacher.get(reverse("tournament_qr", args=[tournament.code]))
    assert qr["Content-Type"] == "image/svg+xml"


def test_a_bad_choice_is_marked_and_the_others_are_kept():
    response = Visitor().post(NEW, {"name": "Ms Rossi", "game": "donkey", "heats": 9, "rounds": 3})
    assert errors(response) == {"heats": "Choose a number from 1 to 8."}
    assert '<option value="3" selected>' in response.text
    assert not Player.objects.exists()


def test_the_code_box_a_name_and_the_home_page_all_lead_to_it():
    event, pupil = Event(0), Visitor()
    for typed in (event.code.lower(), f"https://example.org{event.url}screen/"):
        assert pupil.get(reverse("find_table"), {"code": typed}).url == event.url
    assert errors(pupil.post(f"{event.url}join/", {"name": " "})) == {"name": "Type a name."}
    assert pupil.post(f"{event.url}join/", {"name": "Ada"}).url == event.url
    assert f'href="{event.url}"' in pupil.get("/").text
    Visitor().post(f"{event.url}join/", {"name": "ada"})
    assert {line["label"] for line in event.seen()["standings"]} == {"Ada", "ada (2)"}
    assert event.url not in pupil.post(f"{event.url}leave/", follow=True).text


def test_no_guest_is_made_only_to_be_turned_away():
    event = Event(0)
    event.order("lock")
    response = Visitor().post(f"{event.url}join/", {"name": "Ada"})
    assert 'value="Ada"' in response.text
    assert not Player.objects.filter(name="Ada").exists()


def test_a_heats_table_has_no_waiting_room_or_rematch_and_leads_back():
    event = Event().start()
    [(code, (pupil, *_))] = event.seated().items()
    page = pupil.browser.get(f"/t/{code}/").text
    assert f'way-back" href="{event.url}"' in page
    assert "you score nothing for this heat" in page
    assert not any(part in page for part in ('class="rematch', 'id="lobby"', "htmx.min"))
    assert pupil.browser.post(f"/t/{code}/start/").status_code == 403
    event.play_heat()
    assert pupil.browser.get(f"/t/{code}/").url == event.url
    assert Visitor().get(f"/t/{code}/screen/").url == f"{event.url}screen/"
    assert code in pupil.browser.get(reverse("history")).text
    assert event.url in pupil.browser.get(reverse("match", args=[code])).text


def test_the_result_lasts_and_names_stay_text_in_it_and_in_the_spreadsheet():
    event = Event(2, heats=1)
    marked, formula = event.enter("<b>Bo</b>"), event.enter("=1+1")
    seen = event.start().play_to_the_end().seen()
    page = marked.browser.get(event.url)
    assert f"{seen['standings'][0]['name']} wins the tournament!" in words(page)
    assert f"Your place: {event.line(marked)['place']} of 4" in words(page)
    assert "<b>Bo" not in page.text

    text = Visitor().get(f"{event.url}result.csv").getvalue().decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [float(row["score"]) for row in rows] == [0.6667] * 3 + [0]
    assert rows[event.line(formula)["place"] - 1]["name"] == "'=1+1"
    assert {row["final_table"] for row in rows} == {seen["tables"][0]["code"]}

    assert f'href="{event.url}result.xlsx"' in page.text
    rows = workbook_rows(marked.browser.get(f"{event.url}result.xlsx").getvalue())
    assert [row["score"] for row in rows] == [67] * 3 + [0]
    assert rows[event.line(formula)["place"] - 1]["name"] == "=1+1"


def test_only_a_member_opens_one_for_a_group_and_only_members_are_shown_its_link():
    member = Program("Member")
    group = membership.create("Class 3B", member.player)
    assert refusal(Program("Stranger").post("tournaments", group=group.code)) == (403, "not_member")
    assert Visitor().post(NEW, {"group": group.code}).url == "/"
    member.browser.post(NEW, {"group": group.code})
    tournament = group.tournaments.get()
    assert group.code not in Visitor().get(tournament.get_absolute_url()).text


def test_the_home_page_leads_an_organiser_back_to_a_finished_tournament():
    event = Event(heats=1)
    assert "Your past tournaments" not in words(event.organiser.browser.get("/"))
    event.start().play_to_the_end()
    assert f'href="{event.url}"' in event.organiser.browser.get("/").text
    assert event.code not in Event(0).organiser.browser.get("/").text
