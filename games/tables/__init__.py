"""What pages and the API ask of live tables. Call these from a view's thread."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from django.conf import settings
from django.db import IntegrityError
from django.http import Http404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.limits import Limit, RateLimited, spending
from accounts.models import Player
from games import codes, hooks
from games.engine.errors import TableNotFound, Unavailable
from games.models import Game, Seat
from games.process import runtime
from games.records import reaction_times, writing
from games.rules import actions, apply, creation, hosting, naming
from games.rules.moves import require_seat
from games.rules.refusals import Refusal, Refused
from games.rules.setup import Setup
from games.rules.table import Level, Person, Table
from games.tables import earlier_matches
from games.wording import NO_SUCH_TABLE

MAX_OPEN_TABLES = 20
QUICK_MATCH_SEATS = 4
ATTEMPTS = 5
RECORD_WAIT_SECONDS = 5
NOBODY_YET = 0
"""The id of a guest who is not yet made, for `rehearse`."""

_TOO_MANY_NEW = gettext_lazy("Too many tables were opened in the last hour. Try again later.")
NEW_TABLES_BY_PLAYER = Limit("new-tables-by-player", 200, 3600, _TOO_MANY_NEW)
NEW_TABLES_BY_ADDRESS = Limit("new-tables-by-address", 6000, 3600, _TOO_MANY_NEW)
"""A school has one address: 240 people, with 25 matches each."""

T = TypeVar("T")


def person_of(player: Player, by_token: bool = False) -> Person:
    cover = player.name_cover
    return Person(player.pk, player.name, player.is_guest, by_token, player.face, cover=cover)


def look(code: str) -> Table:
    """The live state, secrets and all. Only a `view` of it may reach a page."""
    return _or_404(runtime.current().service.load(code)).table


def act(code: str, action: actions.Action) -> Table:
    """Apply an action or raise `Refused`. The record is up to date when this returns."""
    if isinstance(action, actions.Join | actions.AskForSeat):
        _refuse_if_barred(action.person, barred_from(code))
    if isinstance(action, actions.Join):
        _check_quota(action.person.player, but=code)
        action = action._replace(
            earlier_wins=earlier_matches.wins_before(code, action.person.player),
            head_start_ms=earlier_matches.head_start_before(code, action.person.player),
        )
    if isinstance(action, actions.Start):
        _take_newest_deck(look(code), action.player)
    live = runtime.current()

    async def act_and_record() -> Table:
        snapshot, refusal = await live.service.act(code, action)
        if refusal:
            raise Refused(refusal)
        # It has happened, so a database that is slow or away only makes the record later.
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(RECORD_WAIT_SECONDS):
                await live.service.recorder.flush(code)
        return snapshot.table

    table = _or_404(act_and_record())
    if isinstance(action, actions.Join) and action.owner is None:
        return _bring_companions(table, action.person)
    return table


def rehearse(code: str, action: actions.Action) -> None:
    """Raise `Refused` if the rules would, so that no guest is made only to be turned away."""
    table = look(code)
    if refusal := apply(table, action, table.acted_at).refusal:
        raise Refused(refusal)


def _bring_companions(table: Table, owner: Person) -> Table:
    """Somebody who comes late to a rematch takes back all of their screen's seats from the bots."""
    kept = [seat.kept_for for seat in table.taken if seat.kept_for]
    for companion in Player.objects.filter(pk__in=kept, owner=owner.player):
        join = actions.Join(person_of(companion, owner.by_token), owner=owner.player)
        with suppress(Refused):  # That seat is already out.
            table = act(table.code, join)
    return table


def _with_newest_deck(setup: Setup, seats: int) -> Setup:
    if setup.deck is None:
        return setup
    answers: list[tuple[Any, Any]] = hooks.newest_deck_requested.send(
        Game, setup=setup, seats=seats
    )
    return cast(Setup, answers[0][1])


def _take_newest_deck(table: Table, host: int) -> None:
    """The deck may have been edited or deleted while the table waited."""
    seats = len(table.seats)
    if table.phase == "lobby" and (setup := _with_newest_deck(table.setup, seats)) != table.setup:
        act(table.code, actions.Configure(host, seats, setup))


def barred_from(code: str) -> set[int]:
    """Who is kept from this table by something other than its host, such as its group."""
    answers: list[tuple[Any, Any]] = hooks.barred_players_requested.send(Game, code=code)
    return {player for _receiver, players in answers for player in players}


def _refuse_if_barred(person: Person, barred: set[int]) -> None:
    if person.player in barred:
        raise Refused(Refusal.REMOVED)


def _or_404(work: Coroutine[Any, Any, T]) -> T:
    try:
        return runtime.current().call(work)
    except TableNotFound:
        raise Http404(str(NO_SUCH_TABLE)) from None


def open_table(
    host: Person,
    others: Sequence[Level | None],
    setup: Setup,
    seated: bool = True,
    screened: bool = False,
    address: str = "",
) -> str:
    """A host who is not `seated` presents the table, and leaves its first seat open.

    A `screened` one is for people who met as strangers.
    """
    timing, setup = runtime.current().timing, _with_newest_deck(setup, len(others) + 1)

    def build(code: str, secret: str, now: int) -> Table:
        table = creation.new_table(code, secret, host, others, setup, timing, now)
        table = naming.hide_unfit_names(table._replace(screened=screened))
        return table if seated else hosting.stand_up(table, actions.StandUp(host.player), now)

    return create(host, address, build)


def quick_match(person: Person, address: str = "") -> str:
    """Seat a person with whoever is waiting. The database allows one such lobby at a time."""
    timing = runtime.current().timing

    def build(code: str, secret: str, now: int) -> Table:
        others = [None] * (QUICK_MATCH_SEATS - 1)
        table = creation.new_table(code, secret, person, others, Setup(), timing, now)
        return creation.reopened(table, True, now)

    for _attempt in range(ATTEMPTS):
        waiting = Game.objects.filter(quick=True, status=Game.Status.LOBBY).first()
        try:
            if waiting:
                return act(waiting.code, actions.Join(person)).code
            return create(person, address, build)
        except IntegrityError:
            continue
        except Refused:
            assert waiting is not None
            act(waiting.code, actions.Tick())  # It has just started: bring its record up to date.
    raise Unavailable("no quick match could be joined")


def rematch(code: str, person: Person, address: str = "") -> str:
    """The table that follows this one. However many ask at once, the database keeps one."""
    old, barred = look(code), barred_from(code)
    _refuse_if_barred(person, barred)
    for player in barred:  # On this copy only, so that the rematch keeps no place for them.
        old = apply(old, actions.Leave(player), old.acted_at).table
    asker = None if old.is_presenter(person.player) else require_seat(old, person.player)
    if old.reserved or old.challenge:
        raise Refused(Refusal.WRONG_PHASE)
    if old.next_code:
        return _come_to(old.next_code, person)
    if old.phase != "over":
        raise Refused(Refusal.WRONG_PHASE)
    previous = Game.objects.get(code=code)
    old = old._replace(setup=_with_newest_deck(old.setup, len(old.seats)))
    try:
        new_code = create(
            person,
            address,
            lambda code, secret, now: creation.rematch(
                old, code, secret, asker, now, awaiting=True
            ),
            previous,
        )
    except IntegrityError:
        new_code = Game.objects.get(previous=previous).code
    else:
        is_alone = len(old.people()) == 1 and not any(each.watchers for each in old.attendance)
        if is_alone and all(old.seats) and old.presenter is None:
            act(new_code, actions.Start(person.player))
    act(code, actions.Rematched(new_code))
    return _come_to(new_code, person)


def _come_to(code: str, person: Person) -> str:
    """Asking for a rematch that somebody else has opened is a yes to the seat that waits there."""
    table = look(code)
    is_awaited = table.seat_of(person.player) in table.awaited
    kept = table.seat_kept_for(person.player)
    if is_awaited or (kept is not None and table.seat(kept).bot):
        with suppress(Refused):
            act(code, actions.Join(person))
    return code


def even_it_up(code: str, host: int) -> Table:
    """Set the head starts in a rematch's lobby from the match before."""
    previous = Game.objects.filter(rematch__code=code).first()
    return act(code, actions.EvenUp(host, reaction_times.times_of(previous) if previous else {}))


def _check_quota(player: int, but: str = "") -> None:
    if not settings.SLEEP_RATE_LIMITS:
        return
    seats = Seat.objects.filter(player=player, left=False, game__in=Game.objects.open())
    held = list(seats.filter(awaited=False).values_list("game__code", flat=True))
    held += Game.objects.open().filter(presenter=player).values_list("code", flat=True)
    if len(held) >= MAX_OPEN_TABLES and but not in held:
        message = _("You are at 20 open tables, which is the limit. Finish or leave one first.")
        raise RateLimited(message, 60)


def create(
    asker: Person,
    address: str,
    build: Callable[[str, str, int], Table],
    previous: Game | None = None,
    stage: int | None = None,
) -> str:
    """Open the table that `build` makes of a new code, a secret and the time. Gives the code."""
    live, secret = runtime.current(), codes.new_secret()

    def save(code: str) -> tuple[Table, Game]:
        # The lock keeps two requests from both taking a player's last place, or their one try.
        Player.objects.select_for_update(no_key=True).filter(pk=asker.player).first()
        table = build(code, secret, live.store.now())
        _check_quota(asker.player)
        return table, writing.create(table, previous, stage)

    with spending((NEW_TABLES_BY_PLAYER, str(asker.player)), (NEW_TABLES_BY_ADDRESS, address)):
        table, game = codes.TABLE_CODES.save_with_new(save)
    try:
        live.call(live.service.install(table))
    except Unavailable:
        game.delete()
        raise
    if table.listed:
        live.announce(runtime.LIST_CHANGED)
    return table.code
