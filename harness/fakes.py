import time

from games.engine.clock import Clock


class FakeClock(Clock):
    def __init__(self, time=1_000_000):
        self.time = time

    @classmethod
    def at_present(cls):
        return cls(int(time.time() * 1000))

    def now(self):
        return self.time

    def correct(self, reading, asked_at):
        pass
