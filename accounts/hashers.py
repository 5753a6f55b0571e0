import os
import threading

from django.contrib.auth import hashers

# A hash takes a core for a good part of a second. One core is left to the tables, if there are two.
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_hashing = threading.BoundedSemaphore(max(1, _CORES - 1))


class QueueingHasher(hashers.PBKDF2PasswordHasher):
    """Django's default hash, for which a burst of logins takes turns."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        with _hashing:
            return super().encode(password, salt, iterations)
