"""The daily game: five rounds among bots, the same for everybody on a date."""
