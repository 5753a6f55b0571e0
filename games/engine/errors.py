class Unavailable(Exception):
    """Storage is out of reach. What was asked may or may not have happened."""


class LaterFormat(Unavailable):
    """A newer release wrote this table, so only a newer server may touch it."""


class TableNotFound(Exception):
    """Neither the store nor the record knows this code."""


class Corrupt(Exception):
    """A stored state cannot be read."""
