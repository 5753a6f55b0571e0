"""Every lot and shuffle, as a function of a secret seed.

Stored rounds are replayed from their seeds, so these results may never change. They rest on
SHA-256 because `random` promises no stable shuffle between Python versions.
"""

from collections.abc import Iterable
from hashlib import sha256
from statistics import NormalDist
from typing import TypeVar

Item = TypeVar("Item", str, int)


def _digest(seed: str, purpose: str) -> bytes:
    return sha256(f"{seed}/{purpose}".encode()).digest()


def derive_seed(secret: str, purpose: str) -> str:
    """A 128-bit seed that can be published later without giving away `secret`."""
    return _digest(secret, purpose)[:16].hex()


def between(seed: str, purpose: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included."""
    return low + int.from_bytes(_digest(seed, purpose)) % (high - low + 1)


def normal(seed: str, purpose: str) -> float:
    """From the bell curve around 0 whose standard deviation is 1."""
    steps = 1_000_000
    return NormalDist().inv_cdf(between(seed, purpose, 1, steps - 1) / steps)


def shuffled(seed: str, purpose: str, items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(sorted(items, key=lambda item: _digest(seed, f"{purpose}/{item}")))
