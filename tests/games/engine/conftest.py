import pytest

from games.engine.memory import MemoryStore
from games.engine.redis import RedisStore
from harness.fakes import FakeClock
from harness.redis import RedisServer


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"), "--save", "")
    yield server.start()
    server.kill()


@pytest.fixture(params=["memory", "redis"])
async def store(request, clock):
    """Both stores, so that one contract is tested."""
    if request.param == "memory":
        yield MemoryStore(clock)
        return
    server = request.getfixturevalue("shared_redis")
    with server.client() as client:
        client.flushall()
    store = RedisStore(server.url, clock)
    yield store
    await store.close()
