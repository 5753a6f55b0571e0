"""The page on which an entrant's name can be reported."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.limits import address_of
from accounts.views.access import page_with_form
from games.views.names import send_report
from gatherings.reporting import NAME_CHANGED, Reportable, chosen_in
from gatherings.tournaments import entering
from gatherings.tournaments.private_names import took_part


@never_cache
@page_with_form
def names(request: HttpRequest, code: str) -> HttpResponse:
    reader = request.user.pk
    tournament = entering.find(code, reader, address_of(request))
    # Outsiders are not shown the real names of an old result.
    if tournament.is_over and not took_part(tournament, reader):
        return redirect(tournament)
    entrants = entering.standing(tournament).exclude(player=None).select_related("player")
    lines = {
        Reportable(str(each.pk), each.label): each
        for each in entrants
        if each.alias or each.player_id != reader
    }
    if request.method != "POST":
        context = {"lines": list(lines), "way_back": tournament.get_absolute_url()}
        return render(request, "site/report_names.html", context)
    entrant = lines.get(chosen_in(request))
    if entrant and entrant.player:
        send_report(request, entrant.player, entrant.name, tournament.code, given=entrant.alias)
    else:
        messages.error(request, NAME_CHANGED)
    return redirect("tournament_names", tournament.code)
