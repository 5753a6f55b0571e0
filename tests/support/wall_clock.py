"""A wall clock that a test can set, for its own processes only, through libfaketime."""

from pathlib import Path

import pytest


class WallClock:
    """Processes that start with `environment` read it. Their monotonic clock is left alone."""

    def __init__(self, folder):
        library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
        if library is None:
            pytest.skip("Install libfaketime to run this test")
        self._file = folder / "wall-clock"
        self._offset = 0
        self.step(0)
        self.environment = {
            # With libc next, Redis allocates through that: its jemalloc hangs under libfaketime.
            "LD_PRELOAD": f"{library} libc.so.6",
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",  # Or Python's threads spin instead of waiting.
            "NO_FAKE_STAT": "1",
        }

    def step(self, seconds):
        self._offset += seconds
        draft = self._file.with_suffix(".new")
        draft.write_text(f"{self._offset:+d}\n")
        draft.replace(self._file)
