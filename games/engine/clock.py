import time


class Clock:
    """The store's time in milliseconds, carried between readings by the monotonic clock."""

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def now(self) -> int:
        return int((time.monotonic() + self._offset) * 1000)

    def correct(self, reading: float, asked_at: float) -> None:
        """Take in a reading, in seconds, that was asked for at monotonic time `asked_at`.

        It was made at some point since then. The clock moves no further than it must to agree,
        so a slow answer does not disturb it.
        """
        self._offset = min(max(self._offset, reading - time.monotonic()), reading - asked_at)
