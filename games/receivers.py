"""What happens at the tables when something happens to a player."""

from typing import Any

from django.utils.translation import ngettext

from accounts import signals
from accounts.models import Player
from games import hooks, ratings, tables
from games.decks import table_setup
from games.engine.store import ABSENT
from games.history import exports
from games.models import Game, GameQuerySet, Seat
from games.process import runtime
from games.records import guest_seats, seat_labels, seat_names
from games.rules.actions import HandOverSeat
from games.rules.table import Person
from games.stats import totals
from games.tables import renaming

RECENT_SEATS = 100
"""How far back to look for finished tables that somebody may still have open."""


def connect() -> None:
    signals.credentials_changed.connect(end_sockets_rights)
    signals.player_succeeded.connect(hand_on_seats)
    signals.face_chosen.connect(show_new_face)
    signals.given_name_reset.connect(renaming.take_back_hosts_name)
    hooks.match_settled.connect(end_given_names)
    hooks.newest_deck_requested.connect(table_setup.with_newest_deck)
    signals.player_leaving.connect(remove_name)
    signals.belongings_requested.connect(seats_and_matches)
    signals.data_requested.connect(exports.matches_and_rating)


def end_sockets_rights(player_id: int, **kwargs: Any) -> None:
    if live := runtime.running():
        live.announce(runtime.CREDENTIALS_CHANGED, player_id)


def hand_on_seats(predecessor: Player, successor: Player, **kwargs: Any) -> None:
    if successor != predecessor:
        guest_seats.link(predecessor, successor)
        totals.forget(predecessor)
    _hand_over_live_seats(predecessor, tables.person_of(successor))
    Game.objects.filter(presenter=predecessor.pk).update(presenter=successor.pk)
    seats = predecessor.seats.all()
    if successor != predecessor:
        # Nobody holds two seats in one match.
        seats.filter(game__seats__player=successor).update(player=None)
    seat_names.follow_name(successor, seats_of=predecessor)
    if successor != predecessor:
        seats.update(player=successor)
    seat_labels.renumber(successor.seats.all(), renamed=successor.pk)
    seat_names.end_given_names(successor.seats.all())


def end_given_names(game: Game, **kwargs: Any) -> None:
    seat_names.end_given_names(game.seats.all())


def seats_and_matches(player: Player, **kwargs: Any) -> list[str]:
    places = Game.objects.open().held_by(player.pk, left=False).count()
    places += _kept_by_a_bot(player).count()
    matches = player.seats.filter(game__status=Game.Status.FINISHED, awaited=False).count()
    phrases = []
    if places:
        phrase = ngettext("a place at %(n)d table", "a place at %(n)d tables", places)
        phrases.append(phrase % {"n": places})
    if matches:
        phrase = ngettext("%(n)d finished match", "%(n)d finished matches", matches)
        phrases.append(phrase % {"n": matches})
    return phrases


def _kept_by_a_bot(player: Player) -> GameQuerySet:
    return Game.objects.open().filter(seats__kept_for=player.pk)


def show_new_face(player: Player, **kwargs: Any) -> None:
    _hand_over_live_seats(player, tables.person_of(player))


def remove_name(player: Player, **kwargs: Any) -> None:
    ratings.leave_at_open_tables(player)
    totals.forget(player)
    _hand_over_live_seats(player, None)
    Game.objects.filter(presenter=player.pk).update(presenter=None)
    guest_seats.left_by(player).update(name="")
    player.seats.filter(game__members_only=False).update(name="")  # Those names are not theirs.
    seat_labels.renumber(player.seats.all())
    player.seats.update(player=None)


def _hand_over_live_seats(player: Player, successor: Person | None) -> None:
    live = runtime.running()
    if live is None:
        return
    seats = Seat.objects.filter(player=player).values_list("game__code", flat=True)
    presented = Game.objects.filter(presenter=player.pk).values_list("code", flat=True)
    # Going by `played_at` uses the index, so that a long history is not read.
    unsettled, settled = seats.filter(played_at=None), seats.filter(played_at__isnull=False)
    still_open = {*unsettled.filter(game__ended_at=None), *presented.filter(ended_at=None)}
    still_open.update(_kept_by_a_bot(player).values_list("code", flat=True))
    codes = {
        *still_open,
        *unsettled.order_by("-game_id")[:RECENT_SEATS],
        *settled.order_by("-played_at")[:RECENT_SEATS],
        *presented.order_by("-pk")[:RECENT_SEATS],
    }
    left = [] if successor else [*guest_seats.left_by(player).values_list("game__code", "number")]
    for code, version in zip(codes, live.call(live.store.versions(list(codes))), strict=True):
        # An open table is rebuilt if need be: only the rules can free a seat, or find a new host.
        if version != ABSENT or code in still_open:
            former_seats = tuple(number for table, number in left if table == code)
            tables.act(code, HandOverSeat(player.pk, successor, former_seats))
