"""The page on which an entrant's name can be reported."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from accounts.limits import address_of
from accounts.moderation import Kind
from accounts.views.access import page_with_form
from games.web.reporting import send_report
from gatherings.reporting import Reportable, report_page
from gatherings.tournaments import entering
from gatherings.tournaments.private_names import took_part


@never_cache
@page_with_form
def names(request: HttpRequest, code: str) -> HttpResponse:
    reader = request.user.pk
    tournament = entering.find(code, reader, address_of(request))
    # Outsiders are not shown the real names of an old result, nor the site's staff a pupil's.
    if tournament.has_name_list or (tournament.is_over and not took_part(tournament, reader)):
        return redirect(tournament)
    lines = {}
    for each in entering.standing(tournament).select_related("player"):
        if each.player and (each.alias or each.player_id != reader):
            kind = Kind.GIVEN if each.alias else Kind.OWN
            report = partial(send_report, request, each.player, each.name, tournament.code, kind)
            lines[Reportable(str(each.pk), each.label)] = report
    return report_page(request, lines, tournament.get_absolute_url())
