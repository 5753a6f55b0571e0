"""The ladder's page, which shows one stage in full and begins it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.guests import ensure_player
from accounts.limits import address_of
from accounts.views.access import page_with_form
from games import bot_names, catalogue, tables
from games.ladder import climbing
from games.ladder.progress import matches_in_play, progress_of
from games.ladder.stages import Stage
from games.models import BotLevel
from games.rules.table import Person
from games.web.refusals import showing_refusals


@require_safe
@never_cache
def ladder(request: HttpRequest) -> HttpResponse:
    return _page(request, None)


@page_with_form
@never_cache
def stage(request: HttpRequest, number: int) -> HttpResponse:
    chosen = climbing.find_stage(number)
    if request.method != "POST":
        return _page(request, chosen)
    with showing_refusals(request):
        climbing.require_open(chosen, request.user.pk)
        person = tables.person_of(ensure_player(request))
        climbing.give_up(chosen, person.player)
        return redirect("table", climbing.open_stage(person, chosen, address_of(request)))
    return redirect("ladder_stage", number)


def _page(request: HttpRequest, chosen: Stage | None) -> HttpResponse:
    player = request.user.pk
    progress = progress_of(player)
    shown = progress.at(chosen) if chosen else progress.suggested
    stage = shown.stage
    person = tables.person_of(request.user) if request.user.is_authenticated else Person(0, "")
    climber, *bots = stage.seats_with(person)
    context = {
        "progress": progress,
        "shown": shown,
        "climber": climber,
        "description": catalogue.describe(stage.setup),
        "opponents": [
            (seat, bot_names.translated(seat.name), BotLevel(str(seat.bot)).label) for seat in bots
        ],
        "why_locked": climbing.why_locked(stage) if shown.state == "locked" else "",
        "in_play": matches_in_play(player, stage.number).first() if player else None,
    }
    return render(request, "games/ladder.html", context)
