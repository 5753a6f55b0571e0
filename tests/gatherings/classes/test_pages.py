"""Making and changing a class, and who cannot."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from accounts import players
from accounts.models import Player
from gatherings.classes import roster
from gatherings.classes.models import Pupil, SchoolClass
from tests.accounts.support import sign_up
from tests.games.conftest import runtime as runtime
from tests.games.visitors import Visitor, account, guest, words

pytestmark = pytest.mark.django_db
NEW = "/classes/new/"
ACTS = ("rename", "remove")


@pytest.fixture
def teacher():
    return account("Hill")


@pytest.fixture
def year_4(teacher):
    return roster.create(Player.objects.get(pk=teacher.id), "Year 4", ["Ivy", "Kit"])


def names():
    return list(Pupil.objects.values_list("name", flat=True))


def shown(response, field):
    return response.context["form"][field].value()


def test_the_names_are_shown_before_anything_is_saved(teacher):
    file = SimpleUploadedFile("a.csv", b"Year 4\nSurname,Forename,Allergy\nHolt,Ivy,nuts\n")
    preview = teacher.post(NEW, {"file": file})
    assert (shown(preview, "class_name"), shown(preview, "pupils")) == ("Year 4", "Ivy")
    assert "Row 2 was left out" in words(preview)
    assert not any(text in preview.text for text in ("Holt", "nuts", 'name="swap"'))
    assert "no-store" in preview["Cache-Control"]
    assert names() == []

    page = teacher.post(NEW, {"class_name": "4B", "pupils": "Ivy\r\n\r\n<b>Kit"}, follow=True)
    assert names() == ["Ivy", "<b>Kit"]
    assert "<b>Kit" not in page.text
    assert "no-store" in page["Cache-Control"]


def test_the_switch_swaps_the_names_and_saves_nothing(teacher):
    preview = teacher.post(NEW, {"pasted": "Holt Ivy\nDale Kit"})
    sent = {field: shown(preview, field) for field in ("pupils", "swapped")}
    swapped = teacher.post(NEW, sent | {"class_name": "4B", "swap": ""})
    assert [shown(swapped, field) for field in ("class_name", "pupils")] == ["4B", "Ivy\nKit"]
    assert names() == []


def test_a_mistake_loses_nothing_typed(teacher):
    refused = teacher.post(NEW, {"pasted": "12\n13"})
    assert "No names were found" in words(refused)
    assert shown(refused, "pasted") == "12\n13"
    refused = teacher.post(NEW, {"class_name": "4B", "pupils": "Kit\nKIT"})
    assert "Pupil 2: The class already has" in words(refused)
    assert shown(refused, "pupils") == "Kit\nKIT"
    assert not SchoolClass.objects.exists()


def test_a_guest_signs_up_and_comes_back(runtime):
    visitor = guest("Hill")
    page = visitor.get(reverse("classes"), follow=True)
    assert "A class needs an account" in words(page)
    back = sign_up(visitor, "Hill", next=page.context["redirect_field_value"])
    assert visitor.get(back.url, follow=True).request["PATH_INFO"] == NEW


def test_pupils_are_added_renamed_and_removed(teacher, year_4):
    ivy, kit = year_4.pupils.all()
    teacher.press("add_pupil", year_4.code, name="Leo")
    teacher.post(reverse("rename_pupil", args=[year_4.code, kit.pk]), {"name": "KIT"})
    for _twice in range(2):
        teacher.post(reverse("remove_pupil", args=[year_4.code, ivy.pk]))
    assert names() == ["KIT", "Leo"]
    for path in ("pupils/", f"pupils/{kit.pk}/rename/"):
        refused = teacher.post(year_4.get_absolute_url() + path, {"name": "leo"})
        assert "already has" in words(refused)
        assert 'value="leo"' in refused.text
    assert names() == ["KIT", "Leo"]
    assert "Year 5" in words(teacher.press("rename_class", year_4.code, name="Year 5"))


@pytest.mark.both_databases
def test_the_most_pupils_and_classes(teacher):
    hill = Player.objects.get(pk=teacher.id)
    full = roster.create(hill, "Full", [f"P{number}" for number in range(120)])
    assert "1 to 120" in words(teacher.press("add_pupil", full.code, name="Leo"))
    for _more in range(29):
        roster.create(hill, "Small", ["Ivy"])
    assert "30 classes" in words(teacher.post(NEW, {"class_name": "4B", "pupils": "Kit"}))
    assert (hill.classes.count(), full.pupils.count()) == (30, 120)


def test_everybody_else_finds_no_class(year_4):
    ivy = year_4.pupils.first()
    other = account("Other")
    paths = ["rename/", "delete/", "pupils/", *(f"pupils/{ivy.pk}/{x}/" for x in ACTS)]
    for visitor in (Visitor(), guest("Guest"), other):
        page = year_4.get_absolute_url()
        answers = [visitor.get(page), *(visitor.post(page + p, {"name": "X"}) for p in paths)]
        assert {answer.status_code for answer in answers} == {404}
        assert not any("Ivy" in answer.text or "Year 4" in answer.text for answer in answers)
    own = roster.create(Player.objects.get(pk=other.id), "Own", ["Leo"])
    for act in ACTS:
        other.post(reverse(f"{act}_pupil", args=[own.code, ivy.pk]), {"name": "X"})
    assert names() == ["Ivy", "Kit", "Leo"]


def test_the_home_page_leads_a_teacher_to_their_class(teacher, year_4, runtime):
    assert year_4.get_absolute_url() in teacher.get("/").text
    assert "Year 4 2 pupils" in words(teacher.get(reverse("classes")))
    assert year_4.code not in account("Other").get("/").text


def test_the_download_has_the_class(year_4):
    [exported] = players.export(year_4.teacher)["classes"]
    assert [pupil["name"] for pupil in exported["pupils"]] == ["Ivy", "Kit"]


@pytest.mark.parametrize("deleted", ["class", "account"])
def test_deleting_removes_each_pupil(teacher, year_4, deleted, runtime):
    assert names() == ["Ivy", "Kit"]
    if deleted == "class":
        teacher.press("delete_class", year_4.code)
    else:
        players.delete(year_4.teacher)
    assert names() == []
    assert not SchoolClass.objects.exists()


def test_staff_who_delete_an_account_are_shown_no_names(year_4, admin_client):
    page = admin_client.get(reverse("admin:accounts_player_delete", args=[year_4.teacher_id]))
    assert "Yes, I’m sure" in page.text
    assert "Ivy" not in page.text
