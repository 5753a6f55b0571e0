"""Live tables into SQL."""

from datetime import date

from django.db import transaction

from accounts.models import Player
from games import hooks
from games.models import Game, Reaction, Round, Seat
from games.records import outcomes
from games.records.timestamps import as_datetime
from games.rules import table as live
from games.rules.chances import Chance, PlayedRound, chances_in
from games.rules.scoring import own_fours

SCORE_FIELDS = ["caught", "fours", "points", "quickest_ms", "place", "earlier_wins"]
CONSENT_FIELDS = ["left", "awaited", "kept_for"]
COPIED_FIELDS = [
    "twin",
    "alias",
    "face",
    "by_token",
    "head_start_ms",
    *CONSENT_FIELDS,
    *SCORE_FIELDS,
]
"""Those that a live seat and its row have alike."""


@transaction.atomic
def create(
    table: live.Table,
    previous: Game | None = None,
    stage: int | None = None,
    reserved_by: str = "",
    members_only: bool = False,
) -> Game:
    """Record a new table. The database refuses a taken code, rematch or quick-match slot."""
    game = Game(code=table.code, previous=previous, created_at=as_datetime(table.acted_at))
    game.stage, game.reserved_by, game.members_only = stage, reserved_by, members_only
    if table.challenge:
        game.day, game.practice = date.fromisoformat(table.challenge.day), table.challenge.practice
    game.quick = table.is_quick_lobby and previous is None
    _update_game(game, table)
    game.save()
    _write_seats(game, table)
    return game


@transaction.atomic
def record(table: live.Table, version: int) -> bool:
    """Store one state of a table, with the round it has just finished. Safe to repeat.

    A table's states must come in order. Returns whether the public list of tables changed.
    """
    try:
        game = Game.objects.select_for_update().get(code=table.code)
    except Game.DoesNotExist:
        return False
    if version <= game.version:
        return False
    if game.is_over:
        if _write_late_calls(game, table):
            outcomes.sum_up_again(game)
        return False
    was_listed, stored = game.listed, vars(game).copy()
    game.version = version
    _update_game(game, table)
    game.save(update_fields=[name for name in stored if getattr(game, name) != stored[name]])
    if table.result and not game.rounds.filter(number=table.cards.number).exists():
        chances = chances_in(PlayedRound(table.setup, table.cards, table.conduct))
        # Before the seats are written: whoever holds a receiver's lock may be waiting for those.
        hooks.round_recorded.send(Game, game=game, chances=chances, fours=own_fours(table))
        _write_round(game, _write_seats(game, table), table, chances)
    else:
        _write_seats(game, table)
    _write_late_calls(game, table)
    if game.is_over:
        outcomes.settle(game)
        transaction.on_commit(lambda: hooks.match_settled.send(Game, game=game), robust=True)
    return was_listed or game.listed


def _update_game(game: Game, table: live.Table) -> None:
    if table.phase == "over":
        game.status = Game.Status.FINISHED if table.winners else Game.Status.ABANDONED
        game.ended_at = as_datetime(table.waiting_since)
    elif table.in_play:
        game.status = Game.Status.PLAYING
    if table.round and game.started_at is None:
        game.started_at = as_datetime(table.waiting_since)
        game.first_dealer = (table.round.dealer - table.round.number + 1) % len(table.seats)
    if table.quick and table.phase != "lobby":
        game.quick = True  # A rematch gets this late: quick-match lobbies are open to everybody.
    game.spare_deals = table.spare_deals
    game.ends_at = None if table.ends_at is None else as_datetime(table.ends_at)
    if table.result:
        game.deals_seen = 0
    elif table.challenge and table.connected_seats:
        game.deals_seen = table.challenge.deals
    game.size = len(table.seats)
    game.setup = table.setup
    game.listed = table.listed
    game.paused = table.pause == "host"
    game.host, game.presenter = table.host, table.presenter
    game.removed = list(table.removed)
    game.locked, game.screened = table.locked, table.screened
    game.on_big_screen = table.on_big_screen
    game.renamed = None if game.is_over else list(table.renamed) or None
    game.active_at = as_datetime(table.acted_at)


def _write_seats(game: Game, table: live.Table) -> dict[int, int]:
    """Write only what has changed, which in most rounds is one figure. Returns each row's key."""
    taken = {number: seat for number, seat in enumerate(table.seats) if seat}
    seats = Seat.objects.filter(game=game.pk).order_by()
    rows = {row.number: row for row in seats}
    if freed := rows.keys() - taken.keys():
        seats.filter(number__in=freed).delete()

    # A player may have been deleted while this state was waiting to be written.
    existing = {None, *(row.player_id for row in rows.values())}
    if unknown := {seat.player for seat in taken.values()} - existing:
        existing.update(Player.objects.filter(pk__in=unknown).values_list("pk", flat=True))

    keys, new = {}, []
    for number, seat in taken.items():
        columns = {
            "player_id": seat.player if seat.player in existing else None,
            "name": seat.name if seat.player in existing else "",
            "bot": seat.bot or "",
            "screen": table.seat_of(seat.owner),
            "won": number in (table.winners or ()),
            **{name: getattr(seat, name) for name in COPIED_FIELDS},
        }
        if row := rows.get(number):
            keys[number] = row.pk
            if changed := [name for name in columns if columns[name] != getattr(row, name)]:
                Seat.objects.filter(pk=row.pk).update(**{name: columns[name] for name in changed})
        else:
            new.append(Seat(game=game, number=number, **columns))
    return keys | {seat.number: seat.pk for seat in Seat.objects.bulk_create(new)}


def _write_late_calls(game: Game, table: live.Table) -> bool:
    """They follow their round, and may follow the end of the match. Returns whether any is new."""
    if not (table.race and table.race.late):
        return False
    untimed = Reaction.objects.filter(round__game=game, round__seed=table.cards.seed, late_ms=None)
    written = [
        untimed.filter(seat__number=seat).update(
            late_ms=time, penalised=seat in table.race.penalised
        )
        for seat, time in table.race.late
    ]
    return any(written)


def _write_round(
    game: Game, seat_keys: dict[int, int], table: live.Table, chances: list[Chance]
) -> None:
    cards, race, result = table.cards, table.race, table.result
    assert race is not None
    assert result is not None
    automatic = sorted(move for conduct in table.conduct for move in conduct.automatic)
    forfeits = [[seat, *each.forfeit] for seat, each in enumerate(table.conduct) if each.forfeit]
    stored = Round.objects.create(
        game=game,
        number=cards.number,
        dealer=cards.dealer,
        seed=cards.seed,
        given=cards.given,
        opener=race.opener,
        caught=result.caught,
        by_lot=result.by_lot,
        ended_at=as_datetime(result.ended_at),
        format=Round.Format.MOVES,
        movers=cards.movers,
        sat_out="".join(map(str, cards.out)),
        opened_after=race.passes,
        false_call=result.false_call,
        automatic=automatic or None,
        forfeits=forfeits or None,
        chances=chances or None,
    )
    arrivals = {seat: place for place, seat in enumerate(race.asleep)}
    times = race.reactions(len(table.seats))
    Reaction.objects.bulk_create(
        Reaction(
            round=stored,
            seat_id=seat_keys[number],
            milliseconds=times[number],
            arrival=arrivals.get(number),
            false_calls=conduct.false_calls,
            stood_in=conduct.stood_in or table.seat(number).kept_for is not None,
            had_four=number in race.holders,
            penalised=number in race.penalised,
        )
        for number, conduct in enumerate(table.conduct)
        if number in cards.ring
    )
