"""A live table back out of SQL."""

from collections.abc import Iterator

from django.db import transaction

from games.codes import new_secret, secret_of
from games.models import Game, Reaction, Round, Seat
from games.records import seat_names
from games.records.timestamps import as_milliseconds
from games.records.writing import COPIED_FIELDS
from games.rules import creation, naming
from games.rules import table as live
from games.rules.cards import Card
from games.rules.decks import Front, deal_fronts, most_ranks
from games.rules.endings import ENDINGS
from games.rules.passing import PASSINGS
from games.rules.race import Answer, Race
from games.rules.round import Round as Cards


@transaction.atomic
def restore(
    code: str, timing: live.Timing, now: int, version: int
) -> tuple[live.Table, int] | None:
    """Rebuild a table that the store does not have. Older states still on their way are void."""
    game = Game.objects.select_for_update().filter(code=code).first()
    if game is None:
        return None
    version = max(version, game.version + 1)
    if not game.is_over:
        Game.objects.filter(pk=game.pk).update(version=version)
    return _live_table(game, timing, now), version


def _live_table(game: Game, timing: live.Timing, now: int) -> live.Table:
    seats: list[live.Seat | None] = [None] * game.size
    rows = list(game.seats.select_related("player"))
    players: dict[int | None, int | None] = {row.number: row.player_id for row in rows}
    for row in rows:
        owner = players.get(row.screen) if row.player else None
        is_gone = row.player is None or (row.screen is not None and owner is None)
        if game.is_over and is_gone and not row.bot:
            row.left = True  # Its player or their owner has gone, so it has no place in a rematch.
        seats[row.number] = live_seat(row, game)._replace(owner=owner)
    table = live.Table(
        game.code,
        secret_of(game.day) if game.day else new_secret(),
        game.setup,
        timing,
        tuple(seats),
        game.host,
        min(as_milliseconds(game.active_at), now),  # The clock may have been set back since.
        deserted_since=now,
        listed=game.listed,
        removed=tuple(game.removed),
        locked=game.locked,
        renamed=_renamed(game, rows),
        screened=game.screened,
        on_big_screen=game.on_big_screen,
        reserved=bool(game.reserved_by),
        presenter=game.presenter,
        spare_deals=game.spare_deals,
        ends_at=_ends_at(game, now),
        challenge=live.Challenge(str(game.day), game.practice, game.deals_seen)
        if game.day
        else None,
    )
    if game.is_over:
        winners = tuple(row.number for row in rows if row.won) or None
        next_code = Game.objects.filter(previous=game).values_list("code", flat=True).first()
        table = naming.hide_unfit_names(table._replace(next_code=next_code, quick=game.quick))
        last = game.rounds.last()
        return creation.concluded(table, finished_round(last) if last else None, winners, now)
    if game.first_dealer is not None:
        last = game.rounds.last()
        played, dealer = (last.number, last.dealer) if last else (0, None)
        table = naming.hide_unfit_names(table._replace(quick=game.quick))
        paused = game.paused and not game.quick  # 1.0.0 could pause one, and nobody could resume.
        return creation.resumed(table, played, game.first_dealer, paused, now, dealer)
    follows_quick = game.previous is not None and game.previous.quick
    return creation.reopened(table._replace(quick=follows_quick), game.quick or follows_quick, now)


def _ends_at(game: Game, now: int) -> int | None:
    """If the clock has been set back since, the match must not last that much longer."""
    if game.ends_at is None:
        return None
    return as_milliseconds(game.ends_at) - max(0, as_milliseconds(game.active_at) - now)


def _renamed(game: Game, rows: list[Seat]) -> tuple[tuple[int, str], ...]:
    """A table that is over keeps no list, which would outlive its players. Its seats tell."""
    if game.is_over and not game.reserved_by:
        return tuple((row.player_id, row.name) for row in rows if row.alias and row.player_id)
    return tuple((player, name) for player, name in game.renamed or ())


def live_seat(row: Seat, game: Game) -> live.Seat:
    return live.Seat(
        name=row.name,
        player=row.player_id,
        bot=live.Level(row.bot) if row.bot else None,
        guest=row.player is not None and row.player.is_guest,
        away=row.left,
        cover=seat_names.replacement_name_of(row),
        out=ENDINGS[game.setup.ending].is_out(row.caught, game.limit),
        **{name: getattr(row, name) for name in COPIED_FIELDS},
    )


def states_of(stored: Round) -> Iterator[Cards]:
    """The cards as dealt, and then after each move."""
    game = stored.game
    passing, ranks = PASSINGS[game.setup.passing], most_ranks(game.deck)
    dealt = passing.deal(stored.number, stored.dealer, game.size, stored.seed, stored.out, ranks)
    return passing.replay(dealt, stored.moves, stored.opened_after)


def fronts_of(stored: Round) -> dict[Card, Front]:
    """Of each card in the round's pack. Empty without a deck."""
    game, deck = stored.game, stored.game.deck
    if deck is None:
        return {}
    pack = PASSINGS[game.setup.passing].pack(game.size - len(stored.out), most_ranks(deck))
    fronts = deal_fronts(deck, stored.seed)
    return {card: fronts[card] for card in pack}


def conduct_of(stored: Round, seats: int) -> tuple[live.Conduct, ...]:
    """Each seat's forfeit, and the moves that were made for it."""
    forfeits = {seat: live.Forfeit(card, passes) for seat, card, passes in stored.forfeits or ()}
    return tuple(
        live.Conduct(
            forfeit=forfeits.get(seat),
            automatic=tuple(n for n in stored.automatic or () if int(stored.movers[n]) == seat),
        )
        for seat in range(seats)
    )


def race_of(stored: Round) -> Race:
    return race_from(stored, list(stored.reactions.select_related("seat")), stored.game.size)


def race_from(stored: Round, reactions: list[Reaction], seats: int) -> Race:
    reactions = sorted(reactions, key=lambda each: each.arrival or 0)
    head_starts = [0] * seats
    for each in reactions:
        head_starts[each.seat.number] = each.seat.head_start_ms
    timed = [(each.seat.number, each.milliseconds) for each in reactions]
    return Race(
        0,
        stored.opener,
        tuple(Answer(seat, time) for seat, time in timed if time is not None),
        tuple(sorted(each.seat.number for each in reactions if each.had_four)),
        stored.opened_after,
        tuple(head_starts),
        tuple(Answer(each.seat.number, each.late_ms) for each in reactions if each.late_ms),
        tuple(each.seat.number for each in reactions if each.penalised),
    )


def finished_round(stored: Round) -> creation.FinishedRound:
    """A stored round as the rules see it at its end."""
    *_, cards = states_of(stored)
    ended_at = as_milliseconds(stored.ended_at)
    result = live.Result(stored.caught, stored.by_lot, ended_at, stored.false_call)
    conduct = conduct_of(stored, stored.game.size)
    return creation.FinishedRound(cards, race_of(stored), result, conduct)
