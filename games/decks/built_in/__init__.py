"""The decks that come with the game."""

from games.decks.contents import Deck

CODES: tuple[str, ...] = ()


def make(code: str) -> Deck:
    """In the active language."""
    raise KeyError(code)
