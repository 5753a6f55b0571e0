import asyncio

from games.engine.memory import MemoryStore
from games.engine.service import TableService
from games.live.connected_tables import TABLES_AT_ONCE, ConnectedTables
from games.live.identity import Credentials
from games.live.outbox import Outbox
from games.live.table_sockets import OpenSocket
from games.process.relay import Relay
from games.process.tasks import Tasks
from games.rules import creation
from games.rules.setup import Setup
from games.rules.table import Person, Timing


class OneAtATime(Relay):
    """Subscribes as the channel layer does, and notes how long the queue for that grows."""

    def __init__(self):
        super().__init__(None, "one", print)
        self.lock = asyncio.Lock()
        self.waiting = self.longest_queue = 0

    async def join(self, code):
        self.waiting += 1
        self.longest_queue = max(self.longest_queue, self.waiting)
        async with self.lock:
            await asyncio.sleep(0)
        self.waiting -= 1


async def test_a_crowd_of_sockets_queues_where_waiting_is_not_taken_for_an_outage():
    service, relay, tasks = TableService(MemoryStore(), None, "one"), OneAtATime(), Tasks()
    tables, now = ConnectedTables(service, relay, tasks), service.store.now()
    sockets, sent = {}, asyncio.Queue()
    for number in range(200):
        code, host = f"{number:06}", Person(number, "Ada")
        await service.install(creation.new_table(code, "s", host, [None], Setup(), Timing(), now))
        sockets[code] = OpenSocket(Outbox(sent.put, tasks), Credentials(), number)

    await asyncio.gather(*(tables.enter(code, socket) for code, socket in sockets.items()))

    assert relay.longest_queue == TABLES_AT_ONCE
    assert all(socket.seat == 0 and socket.version for socket in sockets.values())
    await tasks.cancel()
