"""What each server process runs for tournaments."""

from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from games.models import Game
from games.process import runtime
from games.process.runtime import Runtime
from games.process.tasks import Chore
from gatherings.tournaments import changes, naming
from gatherings.tournaments.feed import Boards
from gatherings.tournaments.scheduler import Conductor


class Parts(NamedTuple):
    boards: Boards
    conductor: Conductor


class NameCheck:
    """The list of blocked words changes only at a start, so one run that succeeds is enough."""

    def __init__(self, live: Runtime) -> None:
        self._live = live
        self._is_done = False

    async def run_once(self) -> None:
        if not self._is_done:
            await self._live.database.run(naming.catch_up)
            self._is_done = True


parts: WeakKeyDictionary[Runtime, Parts] = WeakKeyDictionary()


def chores(live: Runtime, **kwargs: Any) -> list[Chore]:
    boards, conductor = parts[live] = Parts(Boards(live), Conductor(live))
    live.relay.subscribe(changes.NOTICE, lambda _: boards.wake.set())
    live.relay.subscribe(changes.NOTICE, lambda _: conductor.wake.set())
    live.relay.subscribe(runtime.CREDENTIALS_CHANGED, lambda who: who and boards.ask_back(who))
    return [
        Chore("entrants' names", NameCheck(live).run_once, live.pace.upkeep),
        Chore("tournaments", conductor.tend, live.pace.upkeep, conductor.wake),
        Chore("tournament pages", boards.refresh, live.pace.heartbeat, boards.wake),
    ]


def note_match_settled(game: Game, **kwargs: Any) -> None:
    live = runtime.running()
    if game.reserved_by and live and live in parts:
        live.loop.call_soon_threadsafe(parts[live].conductor.wake.set)
