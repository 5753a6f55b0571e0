"""One browser, used by one person after another."""

import re
from html import unescape

import pytest
from django.conf import settings
from django.urls import reverse

from accounts import passwords
from accounts.models import Player
from games.models import Seat
from gatherings.models import Group
from tests.accounts.support import NEW_PASSWORD, PASSWORD, sign_up, who
from tests.games.conftest import runtime as runtime
from tests.games.visitors import Visitor, account, guest, words
from tests.gatherings.groups.support import finished, group_of

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture
def teacher():
    """A guest who has a group, a tournament and a match."""
    browser = guest("Ms Rossi")
    group_of(browser, name="Class 4B")
    browser.post(reverse("new_tournament"))
    finished(browser, guest("Cy"))
    return browser


def login_form(browser, way):
    """The page on which the account Pupil logs in, its address, and what they type."""
    pupil = Player.objects.create_user("Pupil", PASSWORD)
    if way == "reset link":
        page = browser.get(passwords.reset_link(pupil), follow=True)
        typed = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    else:
        page = browser.get(way, follow=True)
        typed = {"login": "Pupil", "password": PASSWORD}
    return page, page.request["PATH_INFO"], typed


every_login = pytest.mark.parametrize("way", ["/login/", "/admin/", "reset link"])


@every_login
def test_logging_in_asks_about_the_guest_and_takes_nothing_by_default(teacher, way):
    rossi = who(teacher)
    page, address, typed = login_form(teacher, way)
    assert "The guest Ms Rossi is using this browser. Is that you?" in words(page)
    for thing in ("1 finished match", "the group Class 4B, as owner", "1 tournament, as organiser"):
        assert thing in words(page)
    assert "A guest who is logged out needs their key to come back." in words(page)
    (default,) = re.findall(r'name="guest" value="(\d*)" checked', page.text)

    teacher.post(address, typed | {"guest": default})

    assert who(teacher).name == "Pupil"
    assert (Group.objects.get().owner, rossi.organised.count()) == (rossi, 1)
    assert not who(teacher).seats.exists()


@every_login
def test_yes_moves_everything_to_the_account(teacher, way):
    page, address, typed = login_form(teacher, way)
    (yes,) = re.findall(r'name="guest" value="(\d+)"', page.text)
    teacher.post(address, typed | {"guest": yes})
    pupil = who(teacher)
    assert Group.objects.get().owner == pupil
    assert (pupil.organised.count(), pupil.seats.count()) == (1, 1)


def test_yes_counts_only_for_the_guest_who_was_named(teacher):
    _, address, typed = login_form(teacher, "/login/")
    teacher.post(address, typed | {"guest": guest("Earlier").id})
    assert Group.objects.get().owner.name == "Ms Rossi"


def test_yes_survives_a_wrong_password(teacher):
    page = teacher.post("/login/", {"login": "Pupil", "password": "no", "guest": teacher.id})
    assert f'value="{teacher.id}" checked' in page.text


def test_signing_up_names_what_comes_along_and_keeps_it(teacher):
    page = words(teacher.get("/signup/"))
    assert "You are Ms Rossi. Not you?" in page
    assert "Class 4B" in page
    sign_up(teacher, "Rossi")
    assert Group.objects.get().owner == who(teacher)


def test_every_door_says_who_you_are_and_leads_back_to_itself_for_somebody_else():
    host = guest("Host")
    tournament = host.post(reverse("new_tournament")).url.removesuffix("screen/")
    doors = [f"/t/{host.open_table()}/", tournament, group_of(host).get_absolute_url()]
    doors += ["/", "/new/?game=pig", "/groups/new/", "/tournaments/new/"]
    doors += ["/ladder/", "/rules/", "/learn/", "/stats/", "/history/", "/daily/", "/little-ones/"]
    for number, door in enumerate(doors):
        browser = (guest if number % 2 else account)(f"Child {number}")
        page = browser.get(door)
        assert f"You are Child {number}. Not you?" in words(page), door

        question = browser.get(unescape(re.search(r'href="([^"]+)">Not you', page.text)[1]))
        assert f"Are you Child {number}?" in words(question)
        assert who(browser) is not None
        back = unescape(re.search(r'name="next" value="([^"]+)"', question.text)[1])
        assert browser.post("/logout/", {"next": back}).url == door
        assert "Not you?" not in words(browser.get(door))
        assert Player.objects.filter(name=f"Child {number}").exists()


def test_the_next_child_is_told_whose_place_the_browser_already_has():
    host, browser = guest("Host"), guest("Ada")
    code, group = host.open_table(), group_of(host, browser)
    tournament = host.post(reverse("new_tournament")).url.removesuffix("screen/")
    browser.press("join_table", code)
    browser.post(f"{tournament}join/")
    for page in (f"/t/{code}/", tournament, group.get_absolute_url()):
        assert "You are Ada. Not you? Your key" in words(browser.get(page))


def test_a_refreshed_waiting_room_still_leads_back_to_the_table():
    code = guest("Host").open_table()
    assert f'href="/not-you/?next=/t/{code}/"' in guest("Ada").room(code).text


def test_a_guest_can_take_their_name_with_them_when_they_log_out(teacher):
    (erase,) = re.findall(r'name="erase" value="(\d+)"', teacher.get("/logout/").text)
    assert "has been removed" in words(teacher.post("/logout/", {"erase": erase}, follow=True))
    assert who(teacher) is None
    assert not Player.objects.filter(name="Ms Rossi").exists()
    assert sorted(Seat.objects.values_list("name", flat=True)) == ["", "Cy"]


def test_logging_out_erases_no_account_and_no_guest_who_was_not_named():
    ada, bo = account("Ada"), guest("Bo")
    for browser in (ada, bo):
        page = browser.post("/logout/", {"erase": ada.id}, follow=True)
        assert "No name was removed" in words(page)
    assert Player.objects.count() == 2


def test_a_link_in_another_language_does_not_undo_a_choice():
    browser = guest("Ada")
    browser.post(reverse("set_language"), {"language": "en"})
    assert browser.get("/it/rules/")["Content-Language"] == "it"
    assert browser.get("/new/")["Content-Language"] == "en"


def test_the_next_person_inherits_no_language_setup_or_destination():
    browser = guest("Ada")
    browser.open_table(game="pig")
    browser.post(reverse("set_language"), {"language": "it"})
    browser.get("/reset/", {"next": "/groups/SECRET23/"})

    browser.post("/logout/")

    for cookie in (settings.LANGUAGE_COOKIE_NAME, "sleep_after_reset"):
        assert browser.cookies[cookie].value == ""
    first_visit = Visitor().get("/new/").context["form"]
    assert browser.get("/new/").context["form"]["game"].value() == first_visit["game"].value()
