"""What follows from a match once it is over."""

from games.models import Game


def settle(game: Game) -> None:
    """Called once for each table that ends, inside the transaction that records its end."""
