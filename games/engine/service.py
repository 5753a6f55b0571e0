"""Load, apply, compare-and-set. No process owns a table, so any may act on it at any time."""

import logging
from collections.abc import Callable
from typing import TypeAlias

from games import rules
from games.rules.actions import Action, NodeLost, Tick
from games.rules.refusals import Refusal
from games.rules.table import Table

from .errors import Corrupt, TableNotFound, Unavailable
from .recorder import Archive, Recorder, is_worth_recording
from .snapshot import Snapshot, decode, encode, snapshot_of, version_after
from .store import ABSENT, Commit, Store, Stored

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 100
RETRY_MS = 5000
REBUILT_OFFSET = 500
"""Keeps a rebuilt table's version apart from that of a state lost in the same millisecond."""
REBUILD_MS = 2000
"""In longer than this, another process could have rebuilt the table, played on and lost it too."""

Listener: TypeAlias = Callable[[Snapshot, Commit | None], None]
"""Hears of each newer state: with its commit if this process made it, else with `None`."""


def _ignore(snapshot: Snapshot, commit: Commit | None) -> None:
    pass


class TableService:
    def __init__(
        self, store: Store, archive: Archive, node: str, listener: Listener = _ignore
    ) -> None:
        self.store = store
        self.node = node
        self.recorder = Recorder(store, archive)
        self._archive = archive
        self._listener = listener
        self._held: dict[str, Snapshot | None] = {}

    def hold(self, code: str) -> None:
        """Keep the table's newest known state at hand, which saves each action a load."""
        self._held.setdefault(code, None)

    def release(self, code: str) -> None:
        self._held.pop(code, None)

    def held(self, code: str) -> Snapshot | None:
        return self._held.get(code)

    def learn(self, snapshot: Snapshot, commit: Commit | None = None) -> Snapshot:
        """Take in a state that is known to have been committed, by whichever process."""
        code = snapshot.table.code
        known = self._held.get(code)
        is_news = known is None or snapshot.version > known.version
        if is_news and code in self._held:
            self._held[code] = snapshot
        if is_news or commit:
            self._listener(snapshot, commit)
        return snapshot

    async def install(self, table: Table) -> None:
        """Bring a table that has just been recorded to life."""
        await self._commit(ABSENT, snapshot_of(table, version_after(0, self.store.now())), False)

    async def load(self, code: str) -> Snapshot:
        """The table as it is in the store now, rebuilt from the record if it is missing."""
        known, asked_at = self._held.get(code), self.store.now()
        snapshot = await self._read(code, await self.store.load(code), asked_at)
        if known is None or snapshot.version >= known.version:
            return snapshot
        # The store came back without its last commits. Sockets need a version above those.
        renumbered = snapshot._replace(version=version_after(known.version, self.store.now()))
        conflict = await self._commit(snapshot.version, renumbered, False)
        return renumbered if conflict is None else await self._read(code, conflict, asked_at)

    async def act(
        self, code: str, action: Action, arrived_at: int | None = None
    ) -> tuple[Snapshot, Refusal | None]:
        snapshot = self._held.get(code)
        is_current = snapshot is None
        snapshot = snapshot or await self.load(code)
        # Read once, so that losing a compare-and-set costs a caller no time in a race.
        now = arrived_at or self.store.now()
        lost = await self._nodes_lost(snapshot.table) if snapshot.table.phase == "race" else []

        for _ in range(MAX_ATTEMPTS):
            before = snapshot.table
            step = action
            if lost:
                step = NodeLost(lost[-1])
            elif snapshot.due is not None and snapshot.due <= now and before.phase != "over":
                step = action if isinstance(action, Tick) else Tick()
            try:
                table, refusal = rules.apply(before, step, now)
                changed = snapshot_of(table, version_after(snapshot.version, now))
            except Exception:
                logger.exception("table %s: the rules failed, so it is rebuilt", code)
                await self.rebuild(snapshot)
                await self.store.postpone(code, now + RETRY_MS)
                raise Unavailable("the table was rebuilt") from None

            if step is action and table == before:
                # With nothing to commit, nothing has shown that the state at hand was the newest.
                if is_current:
                    return snapshot, refusal
                snapshot, is_current = await self.load(code), True
                continue
            is_current = True
            conflict = await self._commit(
                snapshot.version, changed, is_worth_recording(before, table)
            )
            if conflict is not None:
                snapshot = await self._read(code, conflict, now)
            elif step is action:
                return changed, refusal
            else:
                snapshot, lost = changed, lost[:-1]
        raise Unavailable("too many conflicts")

    async def tick(self, code: str) -> Snapshot | None:
        """Do what is due. Returns `None` if the table has left the store."""
        snapshot, _ = await self.act(code, Tick())
        now = self.store.now()
        if snapshot.table.phase != "over" or snapshot.due is None or snapshot.due > now:
            return snapshot
        if not await self.store.drop(code, snapshot.version):
            await self.store.postpone(code, now + RETRY_MS)
        return None

    async def rebuild(self, unsound: Snapshot) -> None:
        """Replace a state that cannot be trusted with what the record has."""
        await self._read(unsound.table.code, Stored(unsound.version, b""), self.store.now())

    async def _nodes_lost(self, table: Table) -> list[str]:
        """A race cannot wait for heartbeats to tell that some of its players were cut off."""
        others = [each.node for each in table.attendance if each.players and each.node != self.node]
        return await self.store.disconnected(others) if others else []

    async def _commit(self, expected: int, snapshot: Snapshot, record: bool) -> Stored | None:
        version, table, due = snapshot
        commit = Commit(table.code, expected, version, encode(snapshot), due, record)
        conflict = await self.store.commit(commit)
        if conflict is None:
            self.learn(snapshot, commit)
        return conflict

    async def _read(self, code: str, stored: Stored, asked_at: int) -> Snapshot:
        """What the store gave, or, if that is nothing readable, the table as it was recorded."""
        while True:
            if stored.version != ABSENT and stored.state:
                try:
                    return self.learn(decode(stored.state)._replace(version=stored.version))
                except Corrupt as error:
                    logger.error(
                        "table %s: its state is corrupt (%s), so it is rebuilt", code, error
                    )
            await self.recorder.flush(code)
            rebuilt = await self._rebuild(code, stored.version, asked_at)
            conflict = await self._commit(stored.version, rebuilt, False)
            if conflict is None:
                return rebuilt
            stored = conflict

    async def _rebuild(self, code: str, stored_version: int, asked_at: int) -> Snapshot:
        """The version dates from before the store was asked, so that it voids only lost states."""
        known, now = self._held.get(code), self.store.now()
        version = version_after(max(stored_version, known.version if known else 0), asked_at)
        restored = await self._archive.restore(code, now, version + REBUILT_OFFSET)
        if restored is None:
            await self.store.drop(code, stored_version)
            raise TableNotFound(code)
        if restored[0].phase != "over":
            if self.store.now() - now > REBUILD_MS:
                raise Unavailable("the record was read too long ago to be trusted")
            logger.info("table %s: rebuilt from its record", code)
        return snapshot_of(*restored)
