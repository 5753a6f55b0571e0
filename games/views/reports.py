"""The buttons that report a name at a table or on a player's page."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.models import Player
from accounts.moderation import Kind
from accounts.views.access import page_with_form
from games import tables
from games.forms import OccupiedSeatForm
from games.rules.refusals import Refusal
from games.web.reporting import send_report
from games.web.visitors import access_for, button, game_for
from games.wording import explain


@button
def report_seat(request: HttpRequest, code: str) -> HttpResponse:
    game = game_for(request, code)
    access = access_for(request, game)
    # A report would copy the name to the reporter's download, and show it to the site's staff.
    if access.hides_names or game.members_only:
        return redirect("match", game.code)
    table = tables.look(game.code)
    form = OccupiedSeatForm(request.POST, table=table)
    seat = table.people().get(form.cleaned_data["seat"]) if form.is_valid() else None
    player = Player.objects.filter(pk=seat.player).first() if seat and seat.player else None
    if not (seat and player) or form.cleaned_data["occupant"] not in (None, player.pk):
        messages.error(request, explain(Refusal.SEAT_CHANGED))
        return redirect("table_names", table.code)
    send_report(request, player, seat.name, table.code, Kind.GIVEN if seat.alias else Kind.OWN)
    return redirect(reverse("table_names", args=[table.code]) + access.query)


@page_with_form
def report_player(request: HttpRequest, pk: int) -> HttpResponse:
    """From the leaderboard and player pages, which show accounts only."""
    player = Player.objects.filter(pk=pk).first()
    if player is None or not player.is_listed:
        raise Http404
    if request.method == "POST":
        send_report(request, player, player.public_name)
    return redirect("player_stats", pk)
