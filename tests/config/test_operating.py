"""The operator's page, taking things down, and word of reports."""

from datetime import timedelta
from pathlib import Path
from smtplib import SMTPRecipientsRefused
from unittest.mock import Mock

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.admin.utils import flatten
from django.core.cache import cache
from django.db import connection
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import Promise

from accounts import moderation
from accounts.models import NameReport, Player
from config.management import daily_backups
from config.operating import activity, report_mail
from games import tables
from games.decks.models import OwnDeck
from games.models import Game
from gatherings.classes.models import SchoolClass
from gatherings.groups import membership
from gatherings.models import Group, Tournament
from tests.games.conftest import runtime as runtime
from tests.games.visitors import Visitor, words
from tests.gatherings.classes.support import NAMES, Lesson
from tests.gatherings.tournaments.support import Event, Program

pytestmark = pytest.mark.usefixtures("runtime")


@pytest.fixture
def operator(runtime):
    return Visitor(Player.objects.create_superuser("Operator", email="it@school.example"))


def report(name="Rude"):
    moderation.report(None, name, None, "", "")


@pytest.mark.both_databases
def test_the_page_answers_the_four_questions(operator, settings):
    quiet = words(operator.get("/admin/"))
    backups = "None yet" if connection.vendor == "sqlite" else "Use pg_dump"
    for answer in ("All is well", "0 people", "No reports", backups, settings.SLEEP_VERSION):
        assert answer in quiet
    assert "by day" not in quiet

    Lesson().start().play_heat().ask(Program("Nobody"), "next")
    event = Event(entrants=5).start()
    event.arrive(event.seen()["in_play"][0])
    report()
    cache.set(daily_backups.TROUBLE, "The disk has too little room.")
    busy = words(operator.get("/admin/"))
    assert "5 people Matches: 1. Tournaments: 1. Class games: 1." in busy
    assert "1 report" in busy
    assert "Matches by day" in busy
    assert ("too little room" in busy) == (connection.vendor == "sqlite")
    assert [(days[0].value, days[-1].value) for days in activity.by_day()] == [(0, 2), (0, 9)]


def test_it_names_the_settings_that_need_attention_and_is_for_staff_alone(operator, settings):
    def named():
        return [setting for setting, _why in operator.get("/admin/").context["advice"]]

    assert named() == ["SLEEP_CONTACT", "SLEEP_BACKUP_DIR"]
    settings.SLEEP_CONTACT, settings.SLEEP_RATE_LIMITS = "Oak School", False
    settings.SLEEP_BACKUP_DIR = settings.DATA_DIR.parent / "elsewhere"
    assert named() == ["SLEEP_RATE_LIMITS"]
    assert Program("Ada").browser.get("/admin/").status_code == 302
    assert "All is well" not in operator.get("/admin/games/").text


def test_what_players_make_is_found_and_taken_down_without_a_pupils_name(operator):
    lesson, event = Lesson().start(), Event().start()
    [heat] = event.seen()["in_play"]
    event.arrive(heat)
    maker = event.entrants[0]
    maker.post("decks", name="Rude words", sets=[{"fronts": [each]} for each in "abcdef"])
    membership.create("Rude club", maker.player)

    searches = {OwnDeck: "rude", Group: "rude", Tournament: event.code, SchoolClass: "Hill"}
    for model, text in searches.items():
        page = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        listing = operator.get(f"{reverse(f'{page}_changelist')}?q={text}")
        [row] = listing.context["cl"].result_list
        shown = [
            operator.get(reverse(f"{page}_{act}", args=[row.pk])) for act in ("change", "delete")
        ]
        for each in (listing, *shown):
            assert each.status_code == 200
            assert not any(secret in each.text for secret in (*NAMES, lesson.code))
        operator.post(reverse(f"{page}_delete", args=[row.pk]), {"post": "yes"})
        assert not model.objects.filter(pk=row.pk).exists()

    assert (tables.look(heat).phase, Game.objects.count()) == ("over", 1)
    for path in (f"/t/{heat}/", f"/matches/{heat}/", "/history/", "/"):
        assert maker.browser.get(path, follow=True).status_code in (200, 404)
    assert LogEntry.objects.count() == len(searches)
    assert not LogEntry.objects.filter(object_repr__icontains="rude").exists()


def test_a_report_is_logged_and_mailed_at_most_once_an_hour(
    operator, runtime, settings, mailoutbox, caplog
):
    settings.SLEEP_PUBLIC_URL = "http://sleep.example"

    def mails_after(minutes):
        cache.clear()  # As after a restart.
        earlier = timezone.now() - timedelta(minutes=minutes)
        NameReport.objects.exclude(mailed_at=None).update(mailed_at=earlier)
        runtime.call(report_mail.tell_staff(runtime))
        return len(mailoutbox)

    assert mails_after(0) == 0
    report()
    assert mails_after(0) == 1
    report("Ruder"), report("Rudest")
    assert (mails_after(59), mails_after(61), mails_after(200)) == (1, 2, 2)
    assert mailoutbox[1].to == ["it@school.example"]
    assert mailoutbox[1].body.split()[-2:] == ["2.", "http://sleep.example/admin/"]
    assert (caplog.text.count("a new report"), "Rude" in caplog.text) == (3, False)


def test_each_is_mailed_in_the_language_in_which_they_read_the_page(operator, runtime, mailoutbox):
    Player.objects.create_superuser("Head", email="head@school.example")
    operator.get("/admin/", headers={"accept-language": "de"})
    report()
    runtime.call(report_mail.tell_staff(runtime))
    assert [each.subject for each in mailoutbox] == [
        "Sleep: a report is waiting",
        "Sleep: Eine Meldung wartet",
    ]


@pytest.mark.parametrize("model", admin.site._registry, ids=lambda model: model._meta.label)
def test_every_heading_of_the_admin_is_marked_for_translation(model):
    shown = admin.site.get_model_admin(model)
    listed = [*shown.list_display, *shown.list_filter, *flatten(shown.fields or [])]
    fields = [field for field in model._meta.fields if field.name in listed]
    texts = [model._meta.app_config.verbose_name, model._meta.verbose_name_plural]
    texts += [text for field in fields for text in (field.verbose_name, field.help_text) if text]
    assert [text for text in texts if not isinstance(text, Promise)] == []


def test_a_refused_address_keeps_the_mail_from_nobody_else(operator, runtime, monkeypatch):
    Player.objects.create_superuser("Gone", email="a.leaver@school.example")
    told = []

    def send_mail(subject, text, sender, to):
        if "leaver" in to[0]:
            raise SMTPRecipientsRefused({})
        told.extend(to)
        return 1

    monkeypatch.setattr(report_mail, "send_mail", send_mail)
    report()
    runtime.call(report_mail.tell_staff(runtime))
    assert (told, NameReport.objects.get().mailed_at is None) == (["it@school.example"], False)


def test_the_page_opens_when_the_backups_cannot_be_reached(operator, monkeypatch):
    monkeypatch.setattr(Path, "glob", Mock(side_effect=PermissionError))
    assert "None yet" in words(operator.get("/admin/"))
