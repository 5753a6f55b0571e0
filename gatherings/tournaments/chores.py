"""What each server process does again and again for tournaments."""

from functools import cache, partial
from typing import Any

from games.live.runtime import SocketRuntime
from games.models import Game
from games.process import runtime
from games.process.tasks import Chore
from gatherings.tournaments import changes, naming
from gatherings.tournaments.feed import TournamentFeed
from gatherings.tournaments.scheduler import Scheduler


def chores(live: SocketRuntime, **kwargs: Any) -> list[Chore]:
    feed, scheduler = live.feed(TournamentFeed), Scheduler(live)
    live.relay.subscribe(changes.TOURNAMENT_CHANGED, feed.changed)
    live.relay.subscribe(changes.TOURNAMENT_CHANGED, lambda _: scheduler.wake.set())
    live.relay.subscribe(runtime.CREDENTIALS_CHANGED, feed.ask_back)
    # The list of blocked words changes only at a start, so one run that succeeds is enough.
    check_names = partial(live.database.run, cache(naming.catch_up))
    return [
        Chore("entrants' names", check_names, live.pace.upkeep),
        # Score the heats that have ended, start those that are due, and close idle tournaments.
        Chore("tournaments", scheduler.run, live.pace.upkeep, scheduler.wake),
        feed.chore("tournament pages", live.pace.heartbeat),
    ]


def note_match_settled(game: Game, **kwargs: Any) -> None:
    """Wake this process's scheduler, which will score the match."""
    if game.reserved_by and (live := runtime.running()):
        live.loop.call_soon_threadsafe(live.relay.tell_subscribers, changes.TOURNAMENT_CHANGED)
