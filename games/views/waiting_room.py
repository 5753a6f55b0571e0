"""The waiting room, which the table's page shows until the match starts, and its QR code."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.views.access import has_account
from games import bot_names, occupants, tables
from games.catalogue import GAMES, describe
from games.decks import library
from games.forms import VisitorForm
from games.models import BotLevel, Game
from games.rules import naming
from games.rules.screens import takes_companions
from games.rules.table import MAX_HEAD_START_MS, Table
from games.rules.view import SeatView, view
from games.setup_forms import SetupForm, initial_for
from games.web import links
from games.web.visitors import background_refresh, game_for

OFFERED_HEAD_STARTS_MS = (0, 200, 400, 700, 1000, MAX_HEAD_START_MS)


@background_refresh
def waiting_room(request: HttpRequest, code: str) -> HttpResponse:
    table = tables.look(game_for(request, code).code)
    if table.phase != "lobby" or table.reserved:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "games/waiting_room.html", waiting_room_context(request, table))


def waiting_room_context(request: HttpRequest, table: Table) -> dict[str, Any]:
    seen = view(table, table.seat_of(request.user.pk), 0)
    seats, is_host = seen["seats"], table.is_host(request.user.pk)
    for seat in seats:
        if seat and seat["bot"]:
            seat["label"] = bot_names.translated(seat["label"])
    is_rematch = Game.objects.filter(code=table.code, previous__isnull=False).exists()
    is_quick = table.starts_at is not None
    link = links.invite_link(request, table.code)
    can_arrange = is_host and not is_quick  # Nobody has a say over a quick match's strangers.
    deck = library.find(table.setup.deck.code) if table.setup.deck else None
    room = {
        "code": table.code,
        "view": seen,
        "game": GAMES[table.setup.game],
        "description": describe(table.setup),
        "deck": deck,
        "deck_is_gone": table.setup.deck and not deck,
        "has_house_rules": table.setup.has_house_rules,
        "host": None if table.host is None else seats[table.host],
        "is_host": is_host,
        "can_start": is_host and not (is_quick and table.awaited),
        "is_presenter": table.is_presenter(request.user.pk),
        "can_stand_up": can_arrange and table.presenter is None,
        "has_players": any(
            not seat.awaited or number == seen["you"] for number, seat in table.people().items()
        ),
        "seats": _with_occupants(table, seats, seen["you"]),
        "missing": _missing(table, seen["you"]),
        "removed": _kept_out(table) if can_arrange else [],
        "is_covered": table.hides_unfit_names and not dict(table.renamed).get(request.user.pk or 0),
        "given_name": dict(table.renamed).get(request.user.pk or 0),
        "can_arrange": can_arrange,
        "can_give_head_starts": can_arrange and not table.setup.rated,
        "takes_companions": seen["you"] is not None and None in seats and takes_companions(table),
        "is_quick": is_quick,
        "is_rematch": is_rematch,
        "free_seats": seats.count(None),
        "bot_gives_way": is_rematch and any(seat and seat["bot"] for seat in seats),
        "was_removed": seen["you"] is None and _was_removed(table, request.user.pk),
        "needs_account": seen["rated"] and not has_account(request),
        "link": link,
        "link_is_local": links.is_local(link),
        "levels": BotLevel.choices,
        "head_starts": OFFERED_HEAD_STARTS_MS,
        "has_head_starts": any(seat and seat["head_start_ms"] for seat in seats),
        "join_form": VisitorForm(ask_name=not request.user.is_authenticated),
    }
    if can_arrange:
        initial = {"seats": len(seats), **initial_for(table.setup)}
        room["setup_form"] = SetupForm(initial=initial, host=request.user)
    return {"room": room}


def _was_removed(table: Table, player: int | None) -> bool:
    return player is not None and player in {*table.removed, *tables.barred_from(table.code)}


def _with_occupants(
    table: Table, seats: list[SeatView | None], you: int | None
) -> list[dict[str, object] | None]:
    """The host's buttons name who is in a seat, and not only the seat."""
    return [
        {
            **seen,
            "occupant": occupants.tag_of(table.code, seat.player),
            "awaited": seat.awaited,
            "can_be_renamed": seat.guest,
            "owner": table.seat(seen["screen"]).label if seat.owner else "",
            "is_your_companion": seat.owner is not None and seen["screen"] == you,
        }
        if seat and seen
        else None
        for seat, seen in zip(table.seats, seats, strict=True)
    ]


def _kept_out(table: Table) -> list[dict[str, object]]:
    players = Player.objects.filter(pk__in=table.removed)
    people = (naming.as_known_at(table, tables.person_of(player)) for player in players)
    return [{"name": p.name, "tag": occupants.tag_of(table.code, p.player)} for p in people]


def _missing(table: Table, you: int | None) -> list[str]:
    """Whom the room waits for. The reader is here, even if their socket is not yet."""
    here = [] if you is None else table.screen_of(you)
    return [
        seat.label
        for number, seat in table.people().items()
        if number not in here
        and (seat.awaited or (table.setup.rated and not table.sockets_of(seat.player)))
    ]


@require_safe
@cache_control(private=True, max_age=60)
def table_qr(request: HttpRequest, code: str) -> HttpResponse:
    return links.qr_picture(links.invite_link(request, game_for(request, code).code))
