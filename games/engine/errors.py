class Unavailable(Exception):
    """Storage is out of reach. What was asked may or may not have happened."""


class TableNotFound(Exception):
    """Neither the store nor the record knows this code."""


class Corrupt(Exception):
    """A stored state cannot be read."""
