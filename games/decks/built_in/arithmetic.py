"""A number, and sums that make it."""

from collections.abc import Iterator, Sequence

from games.decks.contents import Front, Set

PLUS, MINUS, TIMES, DIVIDED_BY = "+", "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}", "÷"

_TABLES = range(2, 13)
_IN_SEVERAL_TABLES = (12, 16, 18, 20, 24, 30, 36, 40, 48, 60, 72)
_HARD_TO_REMEMBER = (21, 27, 28, 32, 35, 42, 44, 45, 49, 54, 56, 63, 64, 81, 84)


def sums() -> Iterator[Set]:
    """Five sums for each number. None has a zero or goes past 20."""
    for number in range(4, 21):
        taken = _spread(range(1, min(10, 20 - number) + 1), 2, shift=number)
        added = _spread(range(1, number), 5 - len(taken), shift=number // 2)
        yield _set(
            number,
            [f"{part} {PLUS} {number - part}" for part in added]
            + [f"{number + part} {MINUS} {part}" for part in taken],
        )


def times() -> Iterator[Set]:
    """Every way that the tables make the product, and an easy division."""
    for product in sorted(_IN_SEVERAL_TABLES + _HARD_TO_REMEMBER):
        facts = [f"{a} {TIMES} {b}" for a in _TABLES for b in _TABLES if a * b == product]
        # A square such as 49 has one fact, so it takes both divisions to make four fronts.
        divisors = [2, 10] if len(facts) == 1 else [2 if product <= 50 else 10]
        yield _set(product, facts + [f"{product * by} {DIVIDED_BY} {by}" for by in divisors])


def _set(number: int, ways: list[str]) -> Set:
    return Set(str(number), tuple(map(Front, [str(number), *ways])))


def _spread(numbers: Sequence[int], count: int, shift: int) -> Sequence[int]:
    """Up to `count` of them, evenly apart. `shift` keeps the sets from all having `+ 1`."""
    step = max(1, len(numbers) // count)
    return numbers[shift % step :: step][:count]
