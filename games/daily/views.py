"""The daily game's page, and its part of the home page and of the finish screen.

Today is the date in the viewer's own time zone.
"""

from datetime import date
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.guests import ensure_player
from accounts.limits import address_of
from accounts.views.access import page_with_form
from games import bot_names, tables
from games.daily import playing, schedule
from games.daily.results import results_on
from games.daily.streaks import month_of, streak
from games.daily.tries import tries_of
from games.models import BotLevel
from games.rules.table import Person, Timing
from games.web import links
from games.web.refusals import showing_refusals
from games.web.stale_pages import reader_of
from games.web.visitors import cleaned


class PracticeForm(forms.Form):
    """It names its date: pressed after midnight, it must not use up the next day's try."""

    day = forms.DateField(input_formats=["%Y-%m-%d"])


@page_with_form
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    with showing_refusals(request):
        person = tables.person_of(ensure_player(request))
        code, _is_new = playing.begin(person, timezone.localdate(), address_of(request))
        return redirect("table", code)
    return redirect("daily")


@page_with_form
def practise(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        with showing_refusals(request):
            day = cleaned(PracticeForm(request.POST))["day"]
            person = tables.person_of(reader_of(request))
            return redirect("table", playing.practise(person, day, address_of(request)))
    return redirect("daily")


def _page(request: HttpRequest) -> HttpResponse:
    today, tries = timezone.localdate(), tries_of(request.user.pk)
    person = tables.person_of(request.user) if request.user.is_authenticated else Person(0, "")
    table = schedule.dealt(today, False, "", "", person, Timing(), 0)
    months = {f"{day:%Y-%m}": day for day in tries}
    context = {
        **result_context(request, today),
        "today": today,
        "game_key": table.setup.game,
        "opponents": [
            (seat, bot_names.translated(seat.name), BotLevel(str(seat.bot)).label)
            for seat in table.taken[1:]
        ],
        "counted": tries.get(today),
        "streak": streak(tries, today),
        "month": tries and month_of(months.get(request.GET.get("month", ""), today), tries, today),
    }
    return render(request, "games/daily.html", context)


def result_context(request: HttpRequest, day: date) -> dict[str, Any]:
    """For games/daily/result.html. Empty until the viewer has finished that day's game."""
    if request.user.pk is None or not (found := results_on(day, [request.user.pk])):
        return {}
    link = links.link_to(request, reverse("daily"))
    return {"result": found[0], "result_text": found[0].text(link)}
