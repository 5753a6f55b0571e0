"""The ways in which cards go round, by the name that a setup gives."""

from games.definitions.parts import PassingName

from .flow import Flow
from .policy import Passing
from .together import Together
from .turns import Turns

__all__ = ["PASSINGS", "Passing", "PassingName"]

PASSINGS: dict[PassingName, Passing] = {"turns": Turns(), "together": Together(), "flow": Flow()}
