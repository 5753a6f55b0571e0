"""Without Redis, what is not in the database yet ends with the process. So a stop waits for it."""

import asyncio
import logging

from games.engine.memory import MemoryStore
from games.engine.service import TableService

from .pace import Pace

logger = logging.getLogger(__name__)


async def keep_trying(service: TableService, pace: Pace) -> None:
    """Returns once everything is saved. Cancel it to give up."""
    said = None
    while codes := await _unsaved(service):
        reasons = [why for code in codes if (why := await _try_to_save(service, code, pace))]
        if reasons:
            if len(reasons) != said:
                said = len(reasons)
                logger.error(
                    "Not stopping yet: %s cannot be saved (%s). Sleep keeps trying, and stops when "
                    "that works. To stop now and lose what is not saved, press Ctrl+C or send "
                    "SIGTERM again.",
                    _matches(said),
                    reasons[0],
                )
            await asyncio.sleep(pace.heartbeat / 1000)
    if said:
        logger.info("Every match is saved.")


async def report_losses(service: TableService) -> bool:
    """The last thing that a process does. Returns whether anything is lost."""
    if codes := await _unsaved(service):
        logger.error("Stopped without saving %s: %s", _matches(len(codes)), ", ".join(codes))
    return bool(codes)


async def _unsaved(service: TableService) -> list[str]:
    """Redis keeps its queue for the next server, so nothing there is lost."""
    store = service.store
    return await store.unwritten_tables() if isinstance(store, MemoryStore) else []


async def _try_to_save(service: TableService, code: str, pace: Pace) -> str | None:
    """Returns why not, if it fails."""
    try:
        async with asyncio.timeout(pace.drain / 1000):
            await service.recorder.flush(code)
    except TimeoutError:
        return "the database does not answer"
    except Exception as error:
        return str(error)
    return None


def _matches(count: int) -> str:
    return "1 match" if count == 1 else f"{count} matches"
